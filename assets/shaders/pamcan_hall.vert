uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 lamps[10];  // by turns a place with its reach, and a colour

in vec4 p3d_Vertex;
in vec4 normal_sway;
in vec3 uv_layer;

out vec3 uvw;
#ifdef MIRROR
out vec3 ray;
#else
out vec4 neon_clear;
out vec3 light;
#endif

void main() {
    vec3 at = p3d_Vertex.xyz, eye = p3d_ViewMatrixInverse[3].xyz;
    uvw = uv_layer;
#ifdef MIRROR
    at.z = -at.z;
    ray = at - eye;
#else
    float clear = clear_at(distance(at, eye));
    vec3 neon = neon_at(at.y), normal = normal_sway.xyz;
    float pulse = 0.93 + 0.1 * sin(at.y * 0.5 - palette[0].w * 2.2);
    neon_clear = vec4(neon * pulse, 1.0) * clear;
    light = vec3(0.085, 0.08, 0.2) * (1.0 + 0.25 * normal.y + 0.2 * normal.z) + neon * 0.07;
    for (int each = 0; each < 10; each += 2) {
        vec3 to = lamps[each].xyz - at;
        float range = length(to), fall = max(1.0 - range / lamps[each].w, 0.0);
        light += lamps[each + 1].rgb * fall * fall * clamp(dot(to, normal) / range * 2.5, 0.0, 1.0);
    }
    light *= clear;
#endif
    gl_Position = p3d_ViewProjectionMatrix * vec4(at, 1.0);
}
