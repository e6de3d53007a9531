// paMCan's ghosts, fruit and fittings: lit from within, and brightest at their edges.
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform vec4 p3d_ColorScale;
uniform vec4 palette[4];  // as in pamcan_hall.glsl

in vec4 p3d_Vertex;
in vec4 normal_sway;  // Sway is the metres by which a vertex wavers, or if negative flaps.
in vec4 tint_glow;

out vec4 tint_self;
out vec4 facing;  // toward the eye, how high the normal points, height, and clearness of the air

void main() {
    float t = palette[0].w;
    vec4 at = p3d_Vertex;
    at.xy += max(normal_sway.w, 0.0) * sin(t * vec2(6.0, 4.7) + at.z * 6.0 + at.yx * 5.0);
    at.yz += min(normal_sway.w, 0.0) * sin(t * 6.5) * vec2(1.0, 0.35);
    vec3 world = (p3d_ModelMatrix * at).xyz, eye = p3d_ViewMatrixInverse[3].xyz;
    vec3 normal = normalize(mat3(p3d_ModelMatrix) * normal_sway.xyz);
    float clear = 1.0 / (1.0 + dot(world - eye, world - eye) * 0.0007);
#ifdef MIRROR
    clear *= 0.36 / (1.0 + 0.4 * world.z);
    world.z = -world.z;
    normal.z = -normal.z;
#endif
    gl_Position = p3d_ViewProjectionMatrix * vec4(world, 1.0);
    tint_self = vec4(tint_glow.rgb * p3d_ColorScale.rgb, tint_glow.a);
    facing = vec4(dot(normal, normalize(eye - world)), normal.z, world.z * 9.0 - t * 1.5, clear);
}
