uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;

in vec4 p3d_Vertex;
in vec4 normal_sway;
in vec3 uv_layer;  // across the shaft, and along it

out vec3 across_along_strength;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    vec3 ray = p3d_Vertex.xyz - p3d_ViewMatrixInverse[3].xyz;
    float facing = abs(dot(normalize(ray), normal_sway.xyz));
    across_along_strength = vec3(uv_layer.xy, facing * smoothstep(0.4, 2.0, length(ray)));
}
