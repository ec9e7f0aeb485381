// Package codec decodes the compressed forms of glTF's meshes and images.
//
// Draco, meshoptimizer and Basis Universal are their makers' code, and run in a sandbox.
package codec
