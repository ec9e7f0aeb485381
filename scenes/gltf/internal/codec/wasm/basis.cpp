// The entry point of basis.wasm, which scripts/build-codecs compiles with Binomial's transcoder.
#include "basisu_transcoder.cpp"

// Fills pixels with the RGBA of a KTX2 file's largest level, and reports success.
extern "C" bool transcode(const void *file, uint32_t size, void *pixels, uint32_t pixel_count) {
	// The rest of basisu_transcoder_init serves other formats, and takes a tenth of a second.
	basist::uastc_init();
	basist::g_transcoder_initialized = true;

	basist::ktx2_transcoder transcoder;
	return transcoder.init(file, size) && (transcoder.is_etc1s() || transcoder.is_uastc()) && transcoder.start_transcoding() &&
	       transcoder.transcode_image_level(0, 0, 0, pixels, pixel_count, basist::transcoder_texture_format::cTFRGBA32);
}
