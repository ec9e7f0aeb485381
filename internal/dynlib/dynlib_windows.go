package dynlib

import "syscall"

func open(name string) (Library, error) {
	module, err := syscall.LoadLibrary(name)
	return Library(module), err
}

func (l Library) symbol(name string) uintptr {
	address, err := syscall.GetProcAddress(syscall.Handle(l), name)
	if err != nil {
		return 0
	}
	return address
}
