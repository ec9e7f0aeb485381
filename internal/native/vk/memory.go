package vk

import "vrrender/internal/native/cabi"

// CString returns a zero-terminated copy of text. The garbage collector frees it.
func CString(text string) *byte { return cabi.CString(text) }

// CStrings returns an array of zero-terminated copies, or nil if there are none.
func CStrings(texts []string) **byte { return cabi.CStrings(texts) }

// GoString returns the text in a fixed array, up to its first zero.
func GoString(array []byte) string { return cabi.GoString(array) }

// First returns the address of a slice's first element, or nil if it is empty.
func First[T any](slice []T) *T { return cabi.First(slice) }

// Len returns a slice's length as the count that goes with First.
func Len[T any](slice []T) uint32 { return uint32(len(slice)) }
