#version 460
#include "emitters.glsl"
#include "radiance.glsl"
#include "settling.glsl"
#include "workgroup.glsl"

// Sends rays from each surfel. What they meet is lit by the lights and by the surfels, so each round adds a bounce.
layout(local_size_x = GROUP_SIZE) in;

// A ray looks at no more lamps than this.
const uint LAMPS_PER_RAY = 32;

buffer Means { SurfelLight at[]; } means;
writeonly buffer Latest { vec4 at[]; } latest;

shared vec4 arrived[GROUP_SIZE];
shared vec3 leanings[GROUP_SIZE];

uint scramble(uint n) {
    n = (n ^ n >> 16) * HASH_FIRST;
    n = (n ^ n >> 15) * HASH_SECOND;
    return n ^ n >> 16;
}

// The plastic number's R2 sequence, which covers the square evenly however many are taken. Each surfel shifts it.
vec2 evenPair(uint n, uint surfel) { return vec2((n * uvec2(3242174889u, 2447445414u) + uvec2(scramble(surfel), scramble(~surfel))) >> 8) / 16777216.0; }

// Adds light from a direction, which is in the surfel's own frame.
void arrive(vec4 light, mat3 around, vec3 local) {
    arrived[gl_LocalInvocationIndex] += light;
    leanings[gl_LocalInvocationIndex] += around * vec3(local.xy, 0.0) * (luminance(light.rgb) / max(local.z, 0.3));
}

// Light that arrives from a direction, unless something lies along a ray.
struct Unless {
    vec3 light, local, origin, direction;
    float reach;
};

// Russian roulette. Light that is faint beside the surfel's own is seldom looked for, and then counts for more.
// A workgroup draws one lot, since its threads save time only by skipping together.
vec3 afterRoulette(vec3 light, uint surfel) {
    const float SURE_SHARE = 0.25, LEAST_CHANCE = 1.0 / 16.0;
    float chance = clamp(luminance(light) / (SURE_SHARE * luminance(means.at[surfel].light) + 1e-30), LEAST_CHANCE, 1.0);
    return evenPair(settling.round, surfel * settling.rays / GROUP_SIZE).x < chance ? light / chance : vec3(0.0);
}

Unless aimAtEmitter(vec3 origin, mat3 around, float cell, vec3 random) {
    Emitter e = chooseEmitter(random.z);
    Struck s = pointOn(e, origin, random.xy);
    float away = distance(s.position, origin);
    vec3 direction = unit(s.position - origin), local = direction * around;
    float share = max(local.z, 0.0) * abs(dot(s.faceNormal, direction)) / (PI * away * away * e.density / frame.emittedPower + 1e-30);
    if (!e.seeThrough) share *= 1.0 - unaimedShare(s, origin, around[2]);
    float cutoff = materials.at[s.material].alphaCutoff;
    if (e.blends || cutoff > 0.0) {
        float alpha = baseColourAt(s, 0.0).a;
        share *= e.blends ? alpha : step(cutoff, alpha);
    }
    return Unless(instances.at[s.instance].hidden || isCutAway(s.position) ? vec3(0.0) : emissionAt(s, cell) * share, local, origin, direction, 0.999 * away - clearance(s.position));
}

vec3 lastTint() { return TINTS_RAYS ? rayTint : vec3(1.0); }

void sendRay(uint surfel, uint n) {
    SurfelSeed seed = surfelSeeds.at[surfel];
    vec2 pair = evenPair(n, surfel);
    uint random = scramble(n ^ scramble(surfel));
    // So that a tinted window or a curtain lets in its share.
    if (TRACES_SEE_THROUGH || CROSSES_TRANSLUCENT) stoppingOpacity = ((scramble(random) >> 8) + 1) / 16777216.0;
    mat3 around = frameAround(seed.normal);
    vec3 local = vec3(sqrt(pair.x) * vec2(cos(2.0 * PI * pair.y), sin(2.0 * PI * pair.y)), sqrt(1.0 - pair.x)), direction = around * local;
    vec3 origin = surfels.at[surfel].position + seed.normal * clearance(surfels.at[surfel].position);
    Unless sunlight = Unless(vec3(0.0), local, origin, frame.toSun, frame.sunCasts ? NEVER : 0.0);
    Unless lamplight = sunlight;
    Struck s;
    if (trace(origin, direction, NEVER, false, STILL_TREE, s)) {
        uint stride = (frame.stillLights + LAMPS_PER_RAY - 1) / LAMPS_PER_RAY;
        // A hot spot smaller than a cell would be a rare and very bright ray.
        vec3 toLamp, direct = lampLightAt(s, s.faceNormal, random % max(stride, 1), frame.stillLights, stride, 0.5 * frame.surfels.cell, (random >> 8) / 16777216.0, toLamp);
        // The back of a surface has no surfels. Those that it would find are on the far side of its wall.
        vec3 bounced = s.front || instances.at[s.instance].doubleSided ? roughSurfelLight(s.position, s.faceNormal, false).rgb : vec3(0.0);
        vec3 albedo = albedoAt(s, seed.cell) * lastTint();
        arrive(vec4(albedo * bounced + emissionAt(s, seed.cell) * lastTint() * unaimedShare(s, origin, seed.normal), 0.0), around, local);
        // The sun's maps are coarse far from the head, and this light must owe nothing to where that is.
        sunlight.light = albedo * sunlightAt(s, s.faceNormal) / PI, sunlight.origin = s.position + s.faceNormal * clearance(s.position);
        // A coarse map cannot tell a wall from what stands just behind it, so a ray looks that far.
        float away = length(toLamp), spread = lampMapSpread(away);
        lamplight = Unless(albedo * direct / PI, local, sunlight.origin, unit(toLamp), LAMP_SHADOWS && wallMargin(spread) > 0.0 ? min(6.0 * spread, away - BULB) : 0.0);
    } else {
        arrive(vec4(samplePanorama(direction, log2(textureSize(panorama, 0).y / 24.0)) * frame.skyScale * lastTint(), TINTS_RAYS ? luminance(rayTint) : 1.0), around, local);
    }
    // There is one call, since each would be a copy of its code.
    for (int ray = 0; ray < (HAS_EMITTERS ? 3 : 2); ray++) {
        Unless u = ray == 0 ? sunlight : ray == 1 ? lamplight : aimAtEmitter(origin, around, seed.cell, vec3(vec2(random & 0xffffu, random >> 16) / 65536.0, pair.y));
        if (u.reach > 0.0) u.light = afterRoulette(u.light, surfel);
        if (u.light != vec3(0.0) && (u.reach <= 0.0 || !trace(u.origin, u.direction, u.reach, true, STILL_TREE, s))) {
            // A lamp's map has tinted it already.
            arrive(vec4(u.reach > 0.0 && ray != 1 ? u.light * lastTint() : u.light, 0.0), around, u.local);
        }
    }
}

void main() {
    uint thread = thisWorkgroup * GROUP_SIZE + gl_LocalInvocationIndex, ray = thread % settling.rays;
    uint surfel = settling.first + thread / settling.rays;
    bool works = thread / settling.rays < settling.count;
    arrived[gl_LocalInvocationIndex] = vec4(0.0), leanings[gl_LocalInvocationIndex] = vec3(0.0);
    if (works) sendRay(surfel, settling.round * settling.rays + ray);
    barrier();
    if (!works || ray != 0) return;

    vec4 light = vec4(0.0);
    vec3 gradient = vec3(0.0);
    for (uint i = 0; i < settling.rays; i++) {
        light += arrived[gl_LocalInvocationIndex + i] / settling.rays;
        gradient += leanings[gl_LocalInvocationIndex + i] / settling.rays;
    }
    latest.at[surfel] = light;
    float weight = settling.shownWeight;
    SurfelLight mean = means.at[surfel];
    means.at[surfel] = SurfelLight(mix(mean.light, light.rgb, weight), mix(mean.open, light.a, weight), mix(mean.gradient, gradient, weight));
}
