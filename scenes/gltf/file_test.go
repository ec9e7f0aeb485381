package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func (p properties) withBufferFile(uri string) properties {
	return p.with(properties{"buffers": fmt.Sprintf(`[{"byteLength":36,"uri":%s}]`, must(json.Marshal(uri)))})
}

func TestFormsOfOneFile(t *testing.T) {
	text := triangle.text()
	for name, data := range map[string][]byte{
		"glb named.gltf":        triangle.glb(pack(corners)),
		"text named.glb":        text,
		"trailing bytes.glb":    append(triangle.glb(pack(corners)), "junk"...),
		"byte-order mark.gltf":  append([]byte("\xef\xbb\xbf\r\n"), text...),
		"decimal integers.gltf": []byte(strings.NewReplacer(":0", ":0.0", ":3}", ":3e0}", "5126", "5126.0", "[0]", "[0.0]").Replace(string(text))),
		"null.gltf":             triangle.with(properties{"nodes": `[{"mesh":0,"camera":null,"rotation":null,"children":null}]`}).text(),
		"later version.gltf":    bytes.Replace(text, []byte(`"2.0"`), []byte(`"2.7","minVersion":"2.0"`), 1),
		"least version.gltf":    replaced(text, `"2.0"`, `"2.0.0","minVersion":"2.0.0"`),
		"empty part.gltf": triangle.withAccessors(floats("VEC3")).edited(`"bufferView":1`, `"bufferView":9`).
			withPrimitives(`{"attributes":{"POSITION":1}}`, `{"attributes":{"POSITION":0}}`).text(),
		"сцена 場面.gltf": text,
	} {
		t.Run(name, func(t *testing.T) {
			scene, warnings := mustLoad(t, writeFile(t, t.TempDir(), name, data))
			wantSlice(t, "the warnings", warnings, nil)
			wantSlice(t, "the positions", scene.Instances[0].Mesh.Positions, corners)
		})
	}
}

func TestSpellingsOfAURI(t *testing.T) {
	for uri, name := range map[string]string{
		"a b.bin":             "model/a b.bin",
		"a%20b+c.bin":         "model/a b+c.bin",
		"100%.bin":            "model/100%.bin",
		"raw%20escape.bin":    "model/raw%20escape.bin",
		"part #1.bin":         "model/part #1.bin",
		"%E6%9C%A8.bin":       "model/木.bin",
		"ДЕРЕВО.bin":          "model/дерево.bin",
		"ch%C3%AAne.bin":      "model/che\u0302ne.bin",
		`.\data\a.bin`:        "model/data/a.bin",
		"../textures/a.bin":   "textures/a.bin",
		`..\TEXTURES%5CA.Bin`: "Textures/a.bin",
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			writeFile(t, folder, name, pack(corners))
			scene, _ := mustLoad(t, writeFile(t, folder, "model/a.gltf", triangle.withBufferFile(uri).text()))
			wantSlice(t, "the positions", scene.Instances[0].Mesh.Positions, corners)
		})
	}
}

func TestNoURIReachesTheNetwork(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request was made") }))
	defer server.Close()
	host := server.Listener.Addr().String()
	for _, start := range []string{"http://", "HTTP://", "file://", "//", `\\`, `/\`, "%5C%5C", "%2f%2f", `\??\UNC\`} {
		uri, folder := start+host+"/a", t.TempDir()
		_, err := Load(writeFile(t, folder, "buffer.gltf", triangle.withBufferFile(uri).text()), func(string) {})
		wantMention(t, fmt.Sprint(err), "buffers[0]", "refused")
		_, warnings := mustLoad(t, writeFile(t, folder, "image.gltf", triangle.withImage(uri).text()))
		wantMention(t, fmt.Sprint(warnings), host, "refused")
	}
}
