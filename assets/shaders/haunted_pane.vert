uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;

in vec4 p3d_Vertex;

out vec3 ray;
out vec2 glass;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    ray = p3d_Vertex.xyz - p3d_ViewMatrixInverse[3].xyz;
    glass = vec2(p3d_Vertex.x + p3d_Vertex.y, p3d_Vertex.z);
}
