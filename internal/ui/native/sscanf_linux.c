// cimgui-go's archive was built against glibc 2.38, which renamed sscanf. This lets it link with older ones.
#include <stdarg.h>

int __isoc99_vsscanf(const char *text, const char *format, va_list arguments);

__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int matched = __isoc99_vsscanf(text, format, arguments);
    va_end(arguments);
    return matched;
}
