// The dome turns with the camera but never comes nearer, and lies behind everything else.
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
in vec4 p3d_Vertex;
in vec3 uv_layer;
out vec2 uv;

void main() {
    gl_Position = p3d_ProjectionMatrix * vec4(mat3(p3d_ModelViewMatrix) * p3d_Vertex.xyz, 0.0);
    gl_Position.z = gl_Position.w * 0.999999;
    uv = uv_layer.xy;
}
