#version 460
#include "bc7_modes.glsl"
#include "workgroup.glsl"

// Encodes every level of an image as BC7, a block to a thread, and sums the squared errors of its first level.
layout(local_size_x = GROUP_SIZE) in;

uniform sampler2D source;
readonly buffer Source { bool isSRGB; } sourceFormat;
writeonly buffer Blocks { uvec4 at[]; } blocks;
buffer Errors { uint at[]; } errors;

// A block is left in the first mode that brings it to about 50 dB.
const float GOOD_ENOUGH = 32.0;
// About the share of the variance along a line that four and eight points on it miss.
const float MISSED_BY_FOUR = 0.06, MISSED_BY_EIGHT = 0.015;

// Finds a block in the levels, which follow each other. Beyond an edge, the last texel repeats.
bool readBlock(int block, out int level) {
    [[dont_unroll]] for (level = 0; level < textureQueryLevels(source); level++) {
        ivec2 size = max(textureSize(source, 0) >> level, 1), across = (size + 3) / 4;
        if (block < across.x * across.y) break;
        block -= across.x * across.y;
    }
    if (level == textureQueryLevels(source)) return false;
    ivec2 size = max(textureSize(source, 0) >> level, 1);
    int across = (size.x + 3) / 4;
    EACH_TEXEL(i, ALL_TEXELS) {
        vec4 texel = texelFetch(source, min(4 * ivec2(block % across, block / across) + ivec2(i & 3, i >> 2), size - 1), level);
        if (sourceFormat.isSRGB) texel.rgb = mix(1.055 * pow(texel.rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * texel.rgb, lessThan(texel.rgb, vec3(0.0031308)));
        setTexel(i, packUnorm4x8(texel));
    }
    return true;
}

// The channel without which the others lie best on a line.
int likeliestLoneChannel(mat4 spread) {
    int best = 0;
    float least = 1e30;
    [[dont_unroll]] for (int channel = 0; channel < 4; channel++) {
        vec4 kept = vec4(notEqual(ivec4(0, 1, 2, 3), ivec4(channel)));
        mat4 others = matrixCompMult(spread, outerProduct(kept, kept));
        vec4 axis = principalAxis(others);
        float error = trace(others) - (1.0 - MISSED_BY_FOUR) * dot(axis, others * axis) + MISSED_BY_EIGHT * (trace(spread) - trace(others));
        if (error < least) least = error, best = channel;
    }
    return best;
}

// What a line misses of points in a plane, from the sums of (x, y) and of (xx, yy, xy).
float lineError(vec2 sum, vec3 products, float count) {
    vec3 spread = products - sum.xyx * sum.xyy / count;
    float middle = 0.5 * (spread.x + spread.y), apart = length(vec2(0.5 * (spread.x - spread.y), spread.z));
    return middle - apart + MISSED_BY_EIGHT * (middle + apart);
}

// The partition whose subsets lie best on two lines, in the plane of the block's two principal axes.
int likeliestPartition(mat4 spread, vec4 mean) {
    vec4 major, minor = vec4(0.0);
    vec3 allProducts = vec3(0.0);
    [[dont_unroll]] for (int n = 0; n < 2; n++) {
        major = minor, minor = principalAxis(spread);
        allProducts.xy = vec2(allProducts.y, dot(minor, spread * minor));
        spread -= allProducts.y * outerProduct(minor, minor);
    }
    int best = 0;
    float least = 1e30;
    [[dont_unroll]] for (int n = 0; n < PARTITIONS.length(); n++) {
        uint members = PARTITIONS[n] & ALL_TEXELS;
        vec2 sum = vec2(0.0);
        vec3 products = vec3(0.0);
        EACH_TEXEL(i, members) {
            vec2 point = (texelAt(i) - mean) * mat2x4(major, minor);
            sum += point, products += point.xyx * point.xyy;
        }
        float error = lineError(sum, products, bitCount(members)) + lineError(-sum, allProducts - products, 16 - bitCount(members));
        if (error < least) least = error, best = n;
    }
    return best;
}

// Mode 5 has any one colour exactly, a third of the way between the seven-bit values on either side.
Line throughColour(vec3 colour) {
    vec3 high = step(128.0, colour), aside = abs(mod(colour, 2.0) - high) * (1.0 - 2.0 * high);
    vec3 acrossTheMiddle = vec3(lessThan(abs(colour - 127.5), vec3(1.0)));
    return Line(vec4(colour - aside, 0.0), vec4(colour + aside * (1.0 + acrossTheMiddle), 0.0));
}

void main() {
    int block = int(thisWorkgroup * GROUP_SIZE + gl_LocalInvocationIndex), level;
    if (!readBlock(block, level)) return;
    vec4 mean;
    mat4 spread = scatter(ALL_TEXELS, vec4(1.0), mean);
    bool opaque = mean.a > 254.99;

    Encoding best = Encoding(5, 0, 3, false), e = best;
    Line first = throughColour(texelAt(0).rgb), second = Line(vec4(0, 0, 0, texelAt(0).a), vec4(0, 0, 0, texelAt(0).a));
    float least = trace(spread) < 0.1 ? 0.0 : 1e30;
    // The attempts are modes 6, 5, 4 both ways, and then 1 and 3 or else 7.
    [[dont_unroll]] for (int attempt = 0; attempt < (opaque ? 6 : 5) && least > GOOD_ENOUGH; attempt++) {
        e.mode = attempt < 4 ? max(6 - attempt, 4) : opaque ? 2 * attempt - 7 : 7;
        e.finerColour = attempt == 3;
        if (attempt == 1) e.loneChannel = likeliestLoneChannel(spread);
        if (attempt == 4) e.partitionNumber = likeliestPartition(spread, mean);
        Line earlier, latest = second;
        float error = 0.0;
        [[dont_unroll]] for (int n = partCount(e) - 1; n >= 0; n--) {
            earlier = latest;
            error += fit(partOf(e, n == 1), latest);
        }
        if (error < least) least = error, best = e, first = latest, second = earlier;
    }

    vec4 error;
    blocks.at[block] = pack(best, first, second, error);
    [[unroll]] for (int channel = 0; channel < 4; channel++) {
        if (level == 0 && error[channel] > 0.0) atomicAdd(errors.at[4 * (block % ERROR_SUMS) + channel], uint(error[channel]));
    }
}
