// drop WINDOW URI-LIST drops files on an X11 window as a file manager does, by the XDND protocol.
#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

static Display *display;
static Window source, target;

static Atom atom(const char *name) { return XInternAtom(display, name, False); }

static void tell(const char *message, long first, long second) {
	XEvent event = {.xclient = {
		.type = ClientMessage, .window = target, .message_type = atom(message), .format = 32, .data.l = {source, first, second},
	}};
	XSendEvent(display, target, False, NoEventMask, &event);
}

int main(int count, char **arguments) {
	if (count != 3 || !(display = XOpenDisplay(NULL))) return 1;
	target = strtoul(arguments[1], NULL, 10);
	source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
	XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
	const long version = 5L << 24;
	tell("XdndEnter", version, atom("text/uri-list"));
	tell("XdndDrop", 0, CurrentTime);
	for (;;) {
		XEvent event;
		XNextEvent(display, &event);
		if (event.type == ClientMessage && event.xclient.message_type == atom("XdndFinished")) return 0;
		if (event.type != SelectionRequest) continue;
		XSelectionRequestEvent asked = event.xselectionrequest;
		XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
			(unsigned char *)arguments[2], strlen(arguments[2]));
		XEvent answer = {.xselection = {
			.type = SelectionNotify, .requestor = asked.requestor, .selection = asked.selection,
			.target = asked.target, .property = asked.property, .time = asked.time,
		}};
		XSendEvent(display, asked.requestor, False, NoEventMask, &answer);
	}
}
