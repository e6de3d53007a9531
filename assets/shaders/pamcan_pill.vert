// Every pill of a paMCan maze, and its reflection, as a square that turns to each camera.
uniform mat4 p3d_ViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform vec4 palette[4];  // as in pamcan_hall.glsl

in vec4 p3d_Vertex;  // below the floor for a reflection
in vec4 pill;        // corner, 1 for a power pill, and the time at which it was eaten

out vec4 corner;  // and whether it is a power pill, and its strength
out vec2 spin;

void main() {
    float t = palette[0].w, gone = clamp((t - pill.w) * 6.0, 0.0, 1.0);
    vec3 at = p3d_Vertex.xyz;
    at.z *= 1.0 + 0.03 * sin(t * 2.5 + at.y * 0.9) + 0.2 * gone;
    vec4 view = p3d_ViewMatrix * vec4(at, 1.0);
    float range = length(view.xyz);
    float radius = mix(0.2, 0.6 + 0.05 * sin(t * 5.0), pill.z) * (1.0 - gone);
    vec3 right = normalize(vec3(-view.z, 0.0, view.x + 1e-6));  // as in sprite.vert
    vec3 up = normalize(cross(right, view.xyz) + vec3(0.0, 1e-6, 0.0));
    view.xyz += (right * pill.x + up * pill.y) * radius;
    gl_Position = p3d_ProjectionMatrix * view;
    corner = vec4(pill.xyz, (at.z < 0.0 ? 0.24 : 1.0) / (1.0 + range * range * 0.0007));
    spin = vec2(cos(t * 1.3), sin(t * 1.3));
}
