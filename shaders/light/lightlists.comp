#version 460
#include "gbuffer.glsl"
#include "lamp_maps.glsl"
#include "lights.glsl"
#include "shadow.glsl"

// Tiled light culling: one workgroup lists the lights of one tile. Each thread looks at 2x2 pixels.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

// Lists for glass, which may be anywhere in front of the opaque surfaces.
layout(constant_id = 3) const bool IN_FRONT = false;
// No surface is lit by any normal but the one in the G-buffer.
layout(constant_id = 5) const bool ONE_NORMAL = false;
layout(constant_id = 17) const bool LAMP_SHADOWS = false;

uniform sampler2DArray depth;
uniform usampler2DArray surface;
uniform sampler2D lampReaches;
uniform sampler2DArray sunReaches;
writeonly buffer LightLists { uvec2 at[]; } lightLists;

// Depths as bits, which sort as the positive floats do. A tile across a silhouette
// holds two surfaces far apart, so its range is cut in two and each half shrunk to fit.
shared uint nearest, farthest, backOfFront, frontOfBack;
shared bool sunlit;
shared uint reaching[MAX_LIGHTS / LIGHTS_PER_GROUP], listed[MAX_LIGHTS / LIGHTS_PER_GROUP];

// Whether a sphere lies wholly in a lamp's shadow. That is what keeps a lamp with no range to its own room.
bool isShadowed(uint lamp, vec3 fromLamp, float radius) {
    float away = length(fromLamp), spread = lampMapSpread(away + radius);
    radius += spread + wallMargin(spread);
    // A place on the map moves by under twice the angle.
    vec2 place = toOctahedron(fromLamp), margin = vec2(2.0 * radius / away + 3.0 / frame.lampMapSide);
    ivec2 first = ivec2(lampMapTexel(lamp, place - margin)) / GROUP_SIDE, last = ivec2(lampMapTexel(lamp, place + margin)) / GROUP_SIDE;
    if (!all(lessThan(abs(place) + margin, vec2(1.0))) || any(greaterThan(last - first, ivec2(4)))) return false;
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            if (texelFetch(lampReaches, ivec2(x, y), 0).r >= (away - radius) * (away - radius)) return false;
    return true;
}

// Whether a light reaches the tile's cone of rays between two depths.
bool reaches(uint lamp, vec3 axis, float spread, uint nearBits, uint farBits) {
    float near = linearDepth(uintBitsToFloat(nearBits)), far = linearDepth(uintBitsToFloat(farBits));
    Light light = lights.at[lamp];
    vec3 centre = light.position - thisEye.position;
    if (light.inverseRangeSquared > 0.0) {
        float range = inversesqrt(light.inverseRangeSquared);
        vec3 closest = axis * clamp(dot(centre, axis) / dot(axis, axis), near, far);
        if (distance(centre, closest) > range + spread * min(far, length(centre) + range)) return false;
    }
    return !LAMP_SHADOWS || light.directional || !isShadowed(lamp, axis * (0.5 * (near + far)) - centre, 0.5 * (far - near) * length(axis) + spread * far);
}

// Whether sunVisibility could be above zero anywhere in a sphere.
bool sunMayReach(vec3 centre, float radius) {
    for (int cascade = 0; cascade < CASCADES; cascade++) {
        mat4 toMap = transpose(cascades.fromWorld[cascade]);
        vec3 point = (vec4(centre, 1.0) * toMap).xyz;
        // The lookup is lifted, and its filter reaches two texels.
        vec2 extent = (radius + 1.5 * cascades.texel[cascade]) * vec2(length(toMap[0].xyz), length(toMap[2].xyz)) + vec2(2.5 / SHADOW_MAP_SIZE, 1e-4);
        float fromMiddle = max(abs(point.x - 0.5), abs(point.y - 0.5));
        if (cascade < CASCADES - 1 && fromMiddle - extent.x > CASCADE_RIM) continue;
        vec4 farthest = textureGather(sunReaches, vec3(point.xy, cascade));
        if (fromMiddle + extent.x > 0.5 || extent.x > 0.5 * SUN_REACH_SIDE / SHADOW_MAP_SIZE || any(lessThanEqual(farthest, vec4(max(point.z + extent.y, 0.0))))) return true;
        if (fromMiddle + extent.x < CASCADE_RIM - CASCADE_FADE) break;
    }
    return false;
}

// Of the lights that reach the tile, lists those that are in range and in front of this thread's pixels.
void listSeen() {
    // Boxes around their places and their normals.
    vec3 low = vec3(NEVER), high = vec3(-NEVER), lowNormal = low, highNormal = high;
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = min(2 * thisPixel + ivec2(i & 1, i >> 1), views.size - 1);
        float d = fetchEye(depth, pixel).r;
        if (d == HIDDEN_DEPTH || d == SKY_DEPTH) continue;
        vec3 position = thisEye.position + offsetAt(pixel, d), normal = ONE_NORMAL ? unpackNormal(fetchEye(surface, pixel).r) : vec3(0.0);
        low = min(low, position), high = max(high, position), lowNormal = min(lowNormal, normal), highNormal = max(highNormal, normal);
    }
    if (low.x > high.x) return;
    vec3 centre = 0.5 * (low + high), normal = 0.5 * (lowNormal + highNormal);
    float radius = distance(centre, high) + 1.01 * detailError(centre) + 1e-5 * length(centre), spread = distance(normal, highNormal) + 1e-3;
    if (dot(normal, frame.toSun) + spread > 0.0 && sunMayReach(centre, radius)) sunlit = true;
    for (uint group = 0; group < lightGroups(); group++) {
        uint seen = 0;
        for (uint bits = reaching[group]; bits != 0; bits &= bits - 1) {
            Light light = lights.at[LIGHTS_PER_GROUP * group + findLSB(bits)];
            float away = distance(light.position, centre), least = max(away - radius, 0.0);
            if (least * least * light.inverseRangeSquared < 1.0 && dot(normal, light.position - centre) + spread * away + radius > 0.0) seen |= bits & -bits;
        }
        if (seen != 0) atomicOr(listed[group], seen);
    }
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (thread == 0) {
        sunlit = IN_FRONT || CASCADES == 0;
        nearest = frontOfBack = 0;
        farthest = backOfFront = ~0u;
    }
    for (uint group = thread; group < lightGroups(); group += GROUP_SIZE) reaching[group] = listed[group] = 0;
    barrier();

    uint near = 0, far = ~0u;
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = min(2 * thisPixel + ivec2(i & 1, i >> 1), views.size - 1);
        float d = fetchEye(depth, pixel).r;
        if (d == HIDDEN_DEPTH || d == SKY_DEPTH && !IN_FRONT) continue;
        near = max(near, floatBitsToUint(IN_FRONT ? 1.0 : d));
        far = min(far, floatBitsToUint(max(d, 1e-12)));
    }
    atomicMax(nearest, near);
    atomicMin(farthest, far);
    barrier();

    uint middle = nearest / 2 + farthest / 2;
    if (near >= middle) atomicMin(backOfFront, max(far, middle));
    if (far <= middle) atomicMax(frontOfBack, min(near, middle));
    barrier();

    ivec2 corner = ivec2(gl_WorkGroupID.xy) * LIGHT_TILE;
    vec3 axis = rayThrough(vec2(corner + LIGHT_TILE / 2));
    float spread = distance(axis, rayThrough(vec2(corner)));
    for (uint i = thread; i < frame.lightCount && nearest != 0; i += GROUP_SIZE) {
        if (reaches(i, axis, spread, nearest, backOfFront) || reaches(i, axis, spread, max(frontOfBack, farthest), farthest))
            atomicOr(reaching[i / LIGHTS_PER_GROUP], 1u << i % LIGHTS_PER_GROUP);
    }
    barrier();
    if (!IN_FRONT) listSeen();
    barrier();

    if (thread != 0) return;
    uint next = lightListStart(corner);
    uint sun = sunlit ? 0 : NO_SUN;
    uvec2 held = uvec2(sun, 0);
    for (uint group = 0; group < lightGroups(); group++) {
        uint bits = IN_FRONT ? reaching[group] : listed[group];
        if (bits == 0) continue;
        if (held.y != 0) lightLists.at[next++] = held;
        held = uvec2(LIGHTS_PER_GROUP * group | sun, bits);
    }
    lightLists.at[next] = uvec2(held.x | LAST_GROUP, held.y);
}
