// Soft spots of light or shade. They turn to each camera here, so they suit several at once.
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform vec4 p3d_ColorScale;
uniform vec4 timing;  // seconds, gravity, lifetime, and the width of the box that motes fill

in vec4 p3d_Vertex;
in vec4 normal_sway;  // velocity, and a phase
in vec3 uv_layer;     // corner, and radius
in vec4 tint_glow;    // colour, and how much it hides of what is behind

out vec2 corner;
out vec4 tint;

void main() {
    vec3 at = p3d_Vertex.xyz;
    float radius = uv_layer.z, strength = 1.0;
    corner = uv_layer.xy;
#if defined(BURST)
    float age = timing.x / (timing.z * (0.6 + 0.4 * normal_sway.w));
    at += normal_sway.xyz * (1.0 - exp(-2.5 * timing.x)) / 2.5;
    at.z -= 0.5 * timing.y * timing.x * timing.x;
    strength = clamp(2.0 - 2.0 * age, 0.0, 1.0) * (0.8 + 0.2 * sin(timing.x * 25.0 + normal_sway.w * 40.0));
#elif defined(MOTES)
    at += normal_sway.xyz * timing.x + 0.25 * sin(timing.x * vec3(0.5, 0.4, 0.7) + normal_sway.w * 40.0);
    vec2 eye = p3d_ViewMatrixInverse[3].xy;
    vec2 offset = mod(at.xy - eye, timing.w) - 0.5 * timing.w;
    at.xy = eye + offset;
    strength = clamp(2.0 - 4.0 * length(offset) / timing.w, 0.0, 1.0);
    strength *= smoothstep(0.5, 1.5, length(offset)) * (0.6 + 0.4 * sin(timing.x * 1.5 + normal_sway.w * 90.0));
#endif
#if defined(FLAT)
    vec4 view = p3d_ModelViewMatrix * vec4(at + vec3(corner * radius, 0.0), 1.0);
#elif defined(BEAM)
    // An upright shaft as tall as the velocity's Z, which fades toward its top.
    corner.y = corner.y * 0.5 + 0.5;
    vec4 view = p3d_ModelViewMatrix * vec4(at + vec3(0.0, 0.0, corner.y * normal_sway.z), 1.0);
    vec3 side = cross(view.xyz, mat3(p3d_ModelViewMatrix)[2]);
    strength = smoothstep(1.0, 6.0, length(side));
    view.xyz += side / max(length(side), 1e-4) * corner.x * radius;
#else
    vec4 view = p3d_ModelViewMatrix * vec4(at, 1.0);
#ifdef BURST
    strength *= smoothstep(0.3, 1.2, length(view.xyz));
#endif
    // Square to the line of sight, not to the film, so that neighbouring views agree on it.
    vec3 right = normalize(vec3(-view.z, 0.0, view.x + 1e-6));
    vec3 up = normalize(cross(right, view.xyz) + vec3(0.0, 1e-6, 0.0));
    radius *= length(p3d_ModelViewMatrix[0].xyz) * step(0.001, strength);
    view.xyz += (right * corner.x + up * corner.y) * radius;
#endif
    gl_Position = p3d_ProjectionMatrix * view;
    tint = tint_glow * (strength * p3d_ColorScale.a) * vec4(p3d_ColorScale.rgb, 1.0);
}
