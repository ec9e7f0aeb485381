package window

import "golang.org/x/sys/windows"

// GLFW frees this library as it terminates, while under Wine a thread may still be starting in it. This reference is never given up.
var _ = windows.NewLazySystemDLL("xinput1_4.dll").Load()
