// BC7's modes of one and two subsets: how each divides a block, and lays out its 128 bits.
#ifndef BC7_MODES_GLSL
#define BC7_MODES_GLSL

#include "bc7_fit.glsl"

// The texels of each partition's second subset, and above them its anchor: the one whose index has no high bit.
const uint PARTITIONS[64] = {
    0xfcccc, 0xf8888, 0xfeeee, 0xfecc8, 0xfc880, 0xffeec, 0xffec8, 0xfec80, 0xfc800, 0xfffec, 0xffe80, 0xfe800, 0xfffe8, 0xfff00, 0xffff0, 0xff000,
    0xff710, 0x2008e, 0x87100, 0x208ce, 0x2008c, 0x87310, 0x83100, 0xf8cce, 0x2088c, 0x83110, 0x26666, 0x2366c, 0x817e8, 0x80ff0, 0x2718e, 0x2399c,
    0xfaaaa, 0xff0f0, 0x65a5a, 0x833cc, 0x23c3c, 0x855aa, 0xf9696, 0xfa55a, 0x273ce, 0x813c8, 0x2324c, 0x23bdc, 0x26996, 0xfc33c, 0xf9966, 0x60660,
    0x60272, 0x204e4, 0x64e40, 0x82720, 0xfc936, 0xf936c, 0x239c6, 0x2639c, 0xf9336, 0xf9cc6, 0xf817e, 0xfe718, 0xfccf0, 0x20fcc, 0x27744, 0xfee22,
};

struct Encoding {
    int mode;
    // Modes 1, 3 and 7 give a line to each subset of a partition. Modes 4 and 5 give one channel a line of its own.
    int partitionNumber, loneChannel;
    // In mode 4, the three other channels have the finer indices.
    bool finerColour;
};

bool isPartitioned(Encoding e) { return e.mode < 4 || e.mode == 7; }

int partCount(Encoding e) { return e.mode == 6 ? 1 : 2; }

Part partOf(Encoding e, bool second) {
    uint subset = (second ? PARTITIONS[e.partitionNumber] : ~PARTITIONS[e.partitionNumber]) & ALL_TEXELS;
    vec4 lone = vec4(equal(ivec4(0, 1, 2, 3), ivec4(e.loneChannel))), apart = second ? lone : 1.0 - lone;
    if (e.mode == 1) return Part(subset, vec4(1, 1, 1, 0), 7, P_BIT_PER_LINE, 3);
    if (e.mode == 3) return Part(subset, vec4(1, 1, 1, 0), 8, P_BIT_PER_END, 2);
    if (e.mode == 4) return Part(ALL_TEXELS, apart, second ? 6 : 5, NO_P_BIT, second != e.finerColour ? 3 : 2);
    if (e.mode == 5) return Part(ALL_TEXELS, apart, second ? 8 : 7, NO_P_BIT, 2);
    if (e.mode == 6) return Part(ALL_TEXELS, vec4(1.0), 8, P_BIT_PER_END, 4);
    return Part(subset, vec4(1.0), 6, P_BIT_PER_END, 2);
}

uvec4 bits = uvec4(0);

// Shifts 1 to 31 bits in at the top, so the first lie at the bottom once all 128 are in.
void put(uint value, int count) { bits = bits >> count | uvec4(bits.yzw, value) << 32 - count; }

// Four bits for each texel.
uint indexAt(uvec2 indices, int texel) { return (texel < 8 ? indices.x : indices.y) >> 4 * (texel & 7) & 15; }

// Finds a part's indices, adds to each channel's squared error, and turns the line so that the anchor lies in its first half.
uvec2 assign(Part part, int anchor, inout Line line, inout vec4 error) {
    uvec2 indices = uvec2(0), turned = uvec2(0);
    EACH_TEXEL(i, part.members) {
        vec4 texel = texelAt(i) * part.channels;
        float index = nearestIndex(part, line, texel);
        vec4 miss = decoded(line, weightOf(part, index)) - texel;
        uvec2 place = uvec2(i < 8, i >= 8) << 4 * (i & 7);
        error += miss * miss, indices += uint(index) * place, turned += uint(lastIndex(part) - index) * place;
    }
    if (indexAt(indices, anchor) >> part.indexBits - 1 == 0) return indices;
    line = Line(line.to, line.from);
    return turned;
}

// Each channel of both ends, in count bits each, without their P-bits.
uvec4 endCodes(Part part, Line line, out int count) {
    count = part.endBits - int(part.pBits != NO_P_BIT);
    return uvec4(line.from) >> 8 - count | uvec4(line.to) >> 8 - count << count;
}

uint pBitsOf(Part part, Line line) {
    uvec2 pBits = uvec2(line.from.r, line.to.r) >> 8 - part.endBits & 1;
    return (pBits.x | pBits.y << 1) & (1 << part.pBits) - 1;
}

// Returns the block, and the squared error with which each channel will decode.
uvec4 pack(Encoding e, Line first, Line second, out vec4 error) {
    bool partitioned = isPartitioned(e), apart = e.mode == 4 || e.mode == 5;
    int anchor = partitioned ? int(PARTITIONS[e.partitionNumber] >> 16) : 0, firstBits = 0, secondBits = 0;
    uvec4 firstEnds = uvec4(0), secondEnds;
    uvec2 firstIndices = uvec2(0), secondIndices;
    uint pBits = 0;
    Part part;
    error = vec4(0.0);
    [[dont_unroll]] for (int n = partCount(e) - 1; n >= 0; n--) {
        Line line = n == 1 ? second : first;
        part = partOf(e, n == 1), secondIndices = firstIndices, secondEnds = firstEnds, secondBits = firstBits;
        firstIndices = assign(part, n * anchor, line, error);
        firstEnds = endCodes(part, line, firstBits);
        pBits = pBits << part.pBits | pBitsOf(part, line);
    }

    // The lone channel changes places with alpha.
    uint choice = partitioned ? e.partitionNumber : apart ? e.loneChannel + 1 & 3 | int(e.finerColour) << 2 : 0;
    put((choice << 1 | 1) << e.mode, e.mode + 1 + (partitioned ? 6 : apart ? 7 - e.mode : 0));
    [[dont_unroll]] for (int channel = 0; channel < (e.mode < 4 ? 3 : 4); channel++) {
        bool lone = apart && channel == 3;
        int from = lone ? e.loneChannel : apart && channel == e.loneChannel ? 3 : channel;
        put(lone ? secondEnds[from] : firstEnds[from] | secondEnds[from] << 2 * firstBits, (partitioned ? 4 : 2) * (lone ? secondBits : firstBits));
    }
    if (!apart) put(pBits, partCount(e) * part.pBits);
    [[dont_unroll]] for (int n = 0; n <= int(apart); n++) {
        uvec2 indices = !apart ? firstIndices | secondIndices : n == int(e.finerColour) ? firstIndices : secondIndices;
        int indexBits = e.mode == 4 ? 2 + n : part.indexBits;
        EACH_TEXEL(i, ALL_TEXELS) put(indexAt(indices, i), indexBits - int(i == 0 || i == anchor));
    }
    return bits;
}

#endif
