// The part of RenderDoc's function table that we call, so that building needs
// no RenderDoc header. testdata/api_layout.c holds it to the real one.
#include <stdint.h>

enum { API_VERSION = 10400 }; // 1.4.0

typedef struct {
	void *unused0[5];
	void (*SetFocusToggleKeys)(void *keys, int count);
	void (*SetCaptureKeys)(void *keys, int count);
	void *unused1;
	void (*MaskOverlayBits)(uint32_t keep, uint32_t set);
	void *unused2[2];
	void (*SetCaptureFilePathTemplate)(const char *prefix);
	void *unused3;
	uint32_t (*GetNumCaptures)(void);
	uint32_t (*GetCapture)(uint32_t index, char *path, uint32_t *size, uint64_t *timestamp);
	void *unused4[4];
	void (*StartFrameCapture)(void *device, void *window);
	uint32_t (*IsFrameCapturing)(void);
	uint32_t (*EndFrameCapture)(void *device, void *window);
} API;
