uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ProjectionMatrix;

in vec4 p3d_Vertex;
in vec4 normal_sway;
in vec4 tint_glow;

out vec3 at;
out vec3 rim_density_front;

void main() {
    at = p3d_Vertex.xyz;
    float t = spirit.x, loose = clamp(1.0 - at.z / 1.6, 0.0, 1.0);
    vec3 moved = at;
    moved.xy += loose * 0.1 * sin(vec2(1.9, 1.4) * t + at.z * 4.0 + at.yx * 5.0);
    moved.z += normal_sway.w * (0.12 * sin(t * 1.3 + at.x * 4.0) + 0.85 * spirit.y);
    moved.y += spirit.y * 0.2 * (at.z - 1.3);
    vec4 view = p3d_ModelViewMatrix * vec4(moved, 1.0);
    gl_Position = p3d_ProjectionMatrix * view;
    float facing = -dot(normalize(mat3(p3d_ModelViewMatrix) * normal_sway.xyz), normalize(view.xyz));
    float near = smoothstep(0.15, 0.45, length(view.xyz));
    rim_density_front = vec3(1.0 - abs(facing), tint_glow.r * near, facing);
}
