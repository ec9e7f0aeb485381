"""Replays a capture, and saves each layer of a named image as it is after the frame.

Usage: read_layers.py CAPTURE.rdc IMAGE_NAME OUTPUT_PREFIX
"""

import sys

import renderdoc as rd

path, image_name, prefix = sys.argv[1:]

rd.InitialiseReplay(rd.GlobalEnvironment(), [])
capture = rd.OpenCaptureFile()
capture.OpenFile(path, "", None)
result, replay = capture.OpenCapture(rd.ReplayOptions(), None)
if not result.OK():
    sys.exit(result.Message())

replay.SetFrameEvent(replay.GetRootActions()[-1].eventId, True)
names = {resource.resourceId: resource.name for resource in replay.GetResources()}
(image,) = (texture for texture in replay.GetTextures() if names[texture.resourceId] == image_name)
for layer in range(image.arraysize):
    with open(f"{prefix}{layer}", "wb") as output:
        output.write(replay.GetTextureData(image.resourceId, rd.Subresource(0, layer, 0)))

replay.Shutdown()
capture.Shutdown()
rd.ShutdownReplay()
