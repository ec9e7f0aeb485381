// Fits lines through the colours of a block of 4x4 texels. Values run from 0 to 255.
#ifndef BC7_FIT_GLSL
#define BC7_FIT_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "shared.glsl"

// A set of texels is a mask of bits. The first picture waits for this shader to compile, which takes a second if its loops unroll.
const uint ALL_TEXELS = 0xffff;
#define EACH_TEXEL(i, members) [[dont_unroll]] for (int left = int(members), i = findLSB(left); left != 0; left &= left - 1, i = findLSB(left))

// Each thread has a column to itself. An array of its own would go to scratch memory.
shared uint texels[16][GROUP_SIZE];

void setTexel(int i, uint texel) { texels[i][gl_LocalInvocationIndex] = texel; }

vec4 texelAt(int i) { return vec4(uvec4(texels[i][gl_LocalInvocationIndex]) >> uvec4(0, 8, 16, 24) & 255); }

// A P-bit is the lowest bit of all of an endpoint's channels.
const int NO_P_BIT = 0, P_BIT_PER_LINE = 1, P_BIT_PER_END = 2;

// The texels and channels that one line serves, and how finely it is stored. The endpoints' bits include a P-bit.
struct Part {
    uint members;
    vec4 channels;
    int endBits, pBits, indexBits;
};

// Its ends are as they decode, so their high bits are what is stored.
struct Line {
    vec4 from, to;
};

float squared(vec4 v) { return dot(v, v); }

mat4 scatter(uint members, vec4 channels, out vec4 mean) {
    vec4 sum = vec4(0.0);
    mat4 products = mat4(0.0);
    EACH_TEXEL(i, members) {
        vec4 texel = texelAt(i) * channels;
        sum += texel, products += outerProduct(texel, texel);
    }
    mean = sum / bitCount(members);
    return (products * bitCount(members) - outerProduct(sum, sum)) / bitCount(members); // whole numbers within 2^24, so exact
}

float trace(mat4 m) { return m[0][0] + m[1][1] + m[2][2] + m[3][3]; }

// Power iteration, from the channel that varies most.
vec4 principalAxis(mat4 m) {
    vec4 variance = vec4(m[0][0], m[1][1], m[2][2], m[3][3]) * vec4(1.0003, 1.0002, 1.0001, 1.0); // no ties, which could cancel
    vec4 axis = step(max(max(variance.r, variance.g), max(variance.b, variance.a)), variance);
    [[dont_unroll]] for (int i = 0; i < 3; i++) {
        axis = m * axis;
        axis *= inversesqrt(squared(axis) + 1e-9);
    }
    return axis;
}

// The nearest value that an endpoint can decode to. With a P-bit, every other code is out of reach.
vec4 quantised(Part part, vec4 end, float pBit) {
    float codes = float(1 << part.endBits), spacing = part.pBits == NO_P_BIT ? 1.0 : 2.0;
    vec4 code = spacing * clamp(round((end * (codes - 1.0) / 255.0 - pBit) / spacing), 0.0, codes / spacing - 1.0) + pBit;
    uvec4 high = uvec4(code + 0.5) << 8 - part.endBits;
    return vec4(high | high >> part.endBits) * part.channels;
}

// How much better an end is served by a P-bit of 1. Opaque and clear texels must stay just so.
float gainOfOdd(Part part, vec4 end, vec4 even, vec4 odd) {
    float alphaVote = part.channels.a * (end.a > 254.5 ? 1e6 : end.a < 0.5 ? -1e6 : 0.0);
    return squared(even - end) - squared(odd - end) + alphaVote;
}

Line quantised(Part part, Line line) {
    Line even, odd = line;
    [[dont_unroll]] for (int pBit = 0; pBit <= int(part.pBits != NO_P_BIT); pBit++) {
        even = odd, odd = Line(quantised(part, line.from, pBit), quantised(part, line.to, pBit));
    }
    if (part.pBits == NO_P_BIT) return odd;
    vec2 gain = vec2(gainOfOdd(part, line.from, even.from, odd.from), gainOfOdd(part, line.to, even.to, odd.to));
    if (part.pBits == P_BIT_PER_LINE) gain = vec2(gain.x + gain.y);
    return Line(gain.x > 0.0 ? odd.from : even.from, gain.y > 0.0 ? odd.to : even.to);
}

float lastIndex(Part part) { return float((1 << part.indexBits) - 1); }

float nearestIndex(Part part, Line line, vec4 texel) {
    vec4 along = line.to - line.from;
    return round(clamp(dot(texel - line.from, along * (1.0 / (squared(along) + 1e-6))), 0.0, 1.0) * lastIndex(part));
}

float weightOf(Part part, float index) { return round(index * (64.0 / lastIndex(part))) * (1.0 / 64.0); }

// This is exactly the format's integer arithmetic.
vec4 decoded(Line line, float weight) { return floor(line.from + (line.to - line.from) * weight + 0.5); }

// Starts from the texels' extent along their axis, and moves the ends by least squares. Returns the squared error.
float fit(Part part, out Line best) {
    vec4 mean, axis = principalAxis(scatter(part.members, part.channels, mean));
    vec2 extent = vec2(0.0);
    EACH_TEXEL(i, part.members) {
        float along = dot(texelAt(i) - mean, axis);
        extent = vec2(min(extent.x, along), max(extent.y, along));
    }
    Line ideal = Line(mean + extent.x * axis, mean + extent.y * axis);
    float least = 1e30, count = bitCount(part.members);
    [[dont_unroll]] for (int attempt = 0; attempt < 2; attempt++) {
        Line line = quantised(part, ideal);
        float error = 0.0, weights = 0.0, weightsSquared = 0.0;
        vec4 weighted = vec4(0.0);
        EACH_TEXEL(i, part.members) {
            vec4 texel = texelAt(i) * part.channels;
            float weight = weightOf(part, nearestIndex(part, line, texel));
            error += squared(decoded(line, weight) - texel);
            weights += weight, weightsSquared += weight * weight, weighted += weight * texel;
        }
        if (error < least) least = error, best = line;
        vec4 slope = (weighted - weights * mean) / max(weightsSquared - weights * weights / count, 1e-3);
        ideal.from = mean - slope * weights / count, ideal.to = ideal.from + slope;
    }
    return least;
}

#endif
