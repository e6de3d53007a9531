uniform mat4 p3d_ModelViewProjectionMatrix;
in vec4 p3d_Vertex;
in vec3 uv_layer;  // metres along the wall and up it
out vec3 at;
out vec2 cells;

void main() {
    at = p3d_Vertex.xyz;
    cells = uv_layer.xy * 5.0;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
