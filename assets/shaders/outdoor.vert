uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform vec3 sun_direction;
uniform vec2 plan_bounds;  // the low edge, and 1 over the size

in vec4 p3d_Vertex;
in vec4 normal_sway;
in vec3 uv_layer;
in vec4 tint_glow;

out vec3 uvw;
out vec4 shade_haze;
#ifndef BY_VERTEX
out vec4 plan_at;
#endif
#ifdef RELIEF
out vec3 world_at;
#endif

void main() {
    vec4 world = p3d_ModelMatrix * p3d_Vertex;
    vec3 normal = normalize(mat3(p3d_ModelMatrix) * normal_sway.xyz);
#ifdef CUT_OUT
    float phase = daylight[0].w * 1.7 + world.x * 0.9 + world.y * 0.7;
    world.xy += normal_sway.w * vec2(sin(phase), sin(phase * 1.3 + 2.0));
#endif
    gl_Position = p3d_ViewProjectionMatrix * world;
    uvw = uv_layer;

    vec3 ray = world.xyz - p3d_ViewMatrixInverse[3].xyz;
    float range = length(ray);
    float sunward = max(dot(ray, sun_direction) / range, 0.0);
    sunward *= sunward * sunward;
    float clear = exp(-range * daylight[3].w * (1.0 + 1.2 * sunward));

    float facing = dot(normal, sun_direction);
    float sun = daylight[0].g * clamp(facing * 0.85 + 0.2, 0.0, 1.0) * (1.0 - tint_glow.a);
    vec3 ambient = mix(daylight[2].rgb, daylight[1].rgb, normal.z * 0.5 + 0.5);
    // Walls that face away from the sun catch its light off those that face it.
    ambient += daylight[0].rgb * (0.045 * abs(facing) * (1.0 - abs(normal.z)));
    ambient = mix(ambient, vec3(2.2), tint_glow.a);
    vec3 shade = tint_glow.rgb * clear * sqrt(ambient);

    // Read the plan a little in front of the surface, or it would shadow itself.
    vec2 place = (world.xy + normal.xy * 0.36 - plan_bounds.x) * plan_bounds.y;
    vec4 at = vec4(place, world.z, sqrt(1.0 + sun / ambient.g) - 1.0);
#ifdef BY_VERTEX
    shade = lit(at, shade);
#else
    plan_at = at;
#endif
    shade_haze = vec4(shade, 1.0 - clear);
#ifdef RELIEF
    world_at = world.xyz;
#endif
}
