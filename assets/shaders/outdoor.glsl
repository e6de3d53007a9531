// Lights surfaces from the baked light plan (see sunlight.py). Light is encoded for sRGB at each
// vertex, once for sun and once for shade, and all that a fragment does is blend the two.
// BY_VERTEX reads the plan at vertices too, which is enough for foliage and for far things.
// PLAIN has no texture, for smooth paint.
// Each value passed to the fragment shader costs time in software, so they are few and packed.
uniform sampler2D plan;
uniform vec4 daylight[4];  // sun (w: seconds), sky, ground, haze (w: density)
uniform vec3 sun_hue;      // of what the sun adds to the shade, with a green of 1

const vec3 LAMP = vec3(0.85, 0.5, 0.16);

// `at` is the place on the plan, the height, and the share of light that full sun would add.
vec3 lit(vec4 at, vec3 shade) {
    vec4 baked = texture(plan, at.xy);
    float low = clamp(1.0 - at.z * 0.37, 0.0, 1.0);
    float sun = clamp((at.z - (baked.r * 6.0 - 1.0)) * 3.2 + 1.0, 0.0, 1.0);
    sun *= max(baked.a, clamp(at.z - 2.6, 0.0, 1.0)) * at.w;
    return shade * (1.0 + low * (baked.g - 1.0 + LAMP * baked.b) + sun_hue * sun);
}
