// Compiles only if our function table agrees with RenderDoc's own header.
#include <renderdoc_app.h>
#include <stddef.h>

#include "../renderdoc_api.h"

#define SAME_OFFSET(name) _Static_assert(offsetof(API, name) == offsetof(RENDERDOC_API_1_4_0, name), #name)

_Static_assert((int)API_VERSION == (int)eRENDERDOC_API_Version_1_4_0, "API_VERSION");
SAME_OFFSET(SetFocusToggleKeys);
SAME_OFFSET(SetCaptureKeys);
SAME_OFFSET(MaskOverlayBits);
SAME_OFFSET(SetCaptureFilePathTemplate);
SAME_OFFSET(GetNumCaptures);
SAME_OFFSET(GetCapture);
SAME_OFFSET(StartFrameCapture);
SAME_OFFSET(IsFrameCapturing);
SAME_OFFSET(EndFrameCapture);
