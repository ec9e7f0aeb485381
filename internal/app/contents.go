package app

import (
	"context"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
	"vrrender/scenes/prepare"
)

// describeScene lists what a file offers to choose, and its sizes. Names are quoted, so that a terminal acts on none.
func (c *Config) describeScene(ctx context.Context, name string) error {
	from := source{names: []string{name}, position: new(mgl64.Vec3)} // which keeps its true size
	progress := c.newProgress(from)
	scene, err := c.loadScene(ctx, from, progress)
	if progress.end(); err != nil {
		return err
	}
	w := tabwriter.NewWriter(c.Results, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "File: %q\n", scene.source.String())
	var offer scenes.Offer
	if len(scene.Offers) > 0 {
		offer = scene.Offers[0]
	}
	listNames(w, "scenes", offer.Scenes, nil)
	listNames(w, "cameras", scene.CameraNames(), func(n int) string {
		if at := scene.Cameras[n].Viewpoint; at != nil {
			return scene.flagsFor(scene.InFile(at.Position), scene.InFile(at.LookAt))
		}
		return "not in this scene"
	})
	listNames(w, "variants", offer.Variants, nil)
	listNames(w, "animations", offer.Animations, nil)
	describeSizes(w, scene)
	return w.Flush()
}

func listNames(w io.Writer, title string, names scenes.Names, remark func(n int) string) {
	if len(names) == 0 {
		row(w, title, "none")
	}
	for n, name := range names {
		entry := fmt.Sprintf("%d %q", n, name)
		if name == "" {
			entry = fmt.Sprint(n, " (no name)")
		}
		if remark != nil {
			entry += ": " + remark(n)
		}
		row(w, title, entry)
		title = ""
	}
}

func describeSizes(w io.Writer, scene *loadedScene) {
	if box := scene.Bounds(); !box.Empty() {
		size := box.HalfSize().Mul(2)
		row(w, "size", fmt.Sprintf("%.6g x %.6g x %.6g m along X, Y and Z", size.X(), size.Y(), size.Z()))
		row(w, "bounds", scene.pointText(scene.InFile(box.Min))+" to "+scene.pointText(scene.InFile(box.Max)))
	}
	var triangles, texels, bytes int64
	meshes, materials, images := map[*scenes.Mesh]bool{}, map[*scenes.Material]bool{}, map[*scenes.Image]bool{}
	for _, instance := range scene.Instances {
		if meshes[instance.Mesh], materials[instance.Material] = true, true; instance.Mesh.Topology == scenes.Triangles {
			triangles += int64(len(instance.Mesh.Indices) / 3)
		}
	}
	for material := range materials {
		for _, image := range prepare.ImagesOf(material) {
			if !images[image] {
				images[image], texels = true, texels+int64(image.Width)*int64(image.Height)
			}
		}
	}
	for _, path := range scene.Files {
		if file, err := os.Stat(path); err == nil {
			bytes += file.Size()
		}
	}
	row(w, "triangles", fmt.Sprint(triangles))
	row(w, "instances", fmt.Sprint(len(scene.Instances)))
	row(w, "meshes", fmt.Sprint(len(meshes)))
	row(w, "materials", fmt.Sprint(len(materials)))
	row(w, "images", fmt.Sprintf("%d, with %.1f million texels", len(images), float64(texels)/1e6))
	row(w, "lights", fmt.Sprint(len(scene.Lights)))
	if scene.Duration > 0 {
		row(w, "duration", fmt.Sprintf("%.4g s", scene.Duration))
	}
	if len(scene.Files) > 0 {
		row(w, "on disk", fmt.Sprintf("%.2f MB", float64(bytes)/(1<<20)))
	}
}
