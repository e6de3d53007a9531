uniform sampler2DArray murals;  // neon, accent and white light, and how pale the surface is
in vec3 uvw;
out vec4 colour;

#ifdef MIRROR
uniform sampler2D plan;  // spilt light, bare floor, and markings
in vec3 ray;

const float SLAB = 0.9;  // m

void main() {
    vec3 eye = p3d_ViewMatrixInverse[3].xyz;
    vec2 offset = ray.xy * (eye.z / -ray.z), at = eye.xy + offset;
    float range = length(offset), grazing = range / (range + 1.5 * eye.z);
    vec3 baked = texture(plan, at * per_board).rgb, neon = neon_at(at.y);

    // Slabs laid corner to corner, with light in the joints, which fade before they can shimmer.
    vec2 slab = vec2(at.x + at.y, at.x - at.y) * (0.5 / SLAB);
    vec2 within = fract(slab) - 0.5, pixel = fwidth(slab) + 1e-5;
    vec2 joints = clamp((abs(within) - 0.491) / pixel + 0.5, 0.0, 1.0) * min(0.03 / pixel, 1.0);
    float joint = max(joints.x, joints.y);
    float inset = clamp((0.42 - max(abs(within.x), abs(within.y))) / pixel.x, 0.0, 1.0);
    float sheen = 1.0 - 0.16 * inset * min(0.05 / pixel.x, 1.0);

    vec3 shown = (vec3(0.035, 0.03, 0.085) * baked.g + neon * baked.r) * sheen;
    shown += neon * joint * (0.17 + baked.r) + palette[2].rgb * baked.b;
#ifdef OPEN
    vec3 mirrored = palette[3].rgb * grazing;
#else
    vec4 wall = texture(murals, uvw, 0.6);
    vec3 mirrored = neon * (wall.r + 0.05 * wall.a) + palette[2].rgb * wall.g + 0.5 * wall.b;
    mirrored *= 1.0 - 0.4 * uvw.y;
#endif
    shown += mirrored * (0.2 + 0.55 * grazing) * sheen;
    colour = vec4(mix(palette[3].rgb, shown, clear_at(range)), 1.0);
}
#else
in vec4 neon_clear;
in vec3 light;

void main() {
    vec4 wall = texture(murals, uvw, -0.5);
    vec3 shown = neon_clear.rgb * wall.r + light * wall.a + palette[3].rgb;
    colour = vec4(shown + (palette[2].rgb * wall.g + wall.b - palette[3].rgb) * neon_clear.a, 1.0);
}
#endif
