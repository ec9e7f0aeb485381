// The reflectance of KHR_materials_iridescence: Belcour and Barla's thin film, in air.
#ifndef FILM_GLSL
#define FILM_GLSL

#include "frame.glsl"

vec3 schlick(vec3 f0, float cosine) { return mix(f0, vec3(1.0), pow(max(1.0 - abs(cosine), 0.0), 5.0)); }
float schlick(float f0, float cosine) { return schlick(vec3(f0), cosine).x; }

vec3 reflectanceBetween(vec3 ior, float other) {
    vec3 amplitude = (ior - other) / (ior + other);
    return amplitude * amplitude;
}

// The colour of the fringes that a difference of paths, in nanometres, makes. The eye's
// response is four Gaussians, of which the first and last are CIE X.
vec3 fringes(float difference, vec3 shift) {
    const vec4 HEIGHT = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14) / 1.0685e-7;
    const vec4 CENTRE = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6), VARIANCE = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const mat3 XYZ_TO_RGB = mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.0415560, 1.0572252);
    float phase = 2e-9 * PI * min(difference, 1e5);
    vec4 response = HEIGHT * sqrt(2.0 * PI * VARIANCE) * cos(CENTRE * phase + shift.xyzx) * exp(-phase * phase * VARIANCE);
    return XYZ_TO_RGB * vec3(response.x + response.w, response.yz);
}

// The film's index of refraction is at least one, so all light can enter it.
vec3 filmReflectance(float ior, float thickness, vec3 baseF0, float cosine) {
    float within = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ior * ior), 0.0));
    vec3 root = sqrt(min(baseF0 + 1e-4, 0.9999)), baseIOR = (1.0 + root) / (1.0 - root);
    vec3 top = schlick(reflectanceBetween(vec3(ior), 1.0), cosine), bottom = schlick(reflectanceBetween(baseIOR, ior), within);
    vec3 shift = PI + PI * vec3(lessThan(baseIOR, vec3(ior)));
    vec3 roundTrip = clamp(top * bottom, 1e-5, 0.9999), returned = (1.0 - top) * (1.0 - top) * bottom / (1.0 - roundTrip);
    vec3 sum = top + returned, amplitude = returned - (1.0 - top);
    for (int order = 1; order <= 2; order++) {
        amplitude *= sqrt(roundTrip);
        sum += 2.0 * amplitude * fringes(order * 2.0 * ior * thickness * within, order * shift);
    }
    return clamp(sum, 0.0, 1.0);
}

#endif
