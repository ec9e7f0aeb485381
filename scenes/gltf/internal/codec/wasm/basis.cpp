// The entry point of basis.wasm, which scripts/build-codecs compiles with Binomial's transcoder.
#include "basisu_transcoder.cpp"

// Fills output with a run of a KTX2 file's levels, one after another, as BC7 or else RGBA, and reports success.
extern "C" bool transcode(const void *file, uint32_t size, uint32_t first, uint32_t count, bool bc7, uint8_t *output, uint32_t room) {
	// The rest of basisu_transcoder_init serves other formats, and takes a tenth of a second.
	basist::uastc_init();
	basist::transcoder_init_bc7_mode5();
	basist::bc7_mode_5_encoder::encode_bc7_mode5_init();
	basist::g_transcoder_initialized = true;

	basist::ktx2_transcoder transcoder;
	if (!transcoder.init(file, size) || !(transcoder.is_etc1s() || transcoder.is_uastc()) || !transcoder.start_transcoding()) return false;
	const auto format = bc7 ? basist::transcoder_texture_format::cTFBC7_RGBA : basist::transcoder_texture_format::cTFRGBA32;
	const uint32_t unit = basist::basis_get_bytes_per_block_or_pixel(format);
	for (uint32_t level = first; level < first + count; level++) {
		basist::ktx2_image_level_info info;
		if (!transcoder.get_image_level_info(info, level, 0, 0) || !transcoder.transcode_image_level(level, 0, 0, output, room / unit, format)) return false;
		const uint32_t written = unit * (bc7 ? info.m_total_blocks : info.m_orig_width * info.m_orig_height);
		output += written, room -= written;
	}
	return room == 0;
}
