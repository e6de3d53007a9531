// The faces that a map marks as sky are windows on one that is infinitely far.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
in vec4 p3d_Vertex;
out vec3 ray;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    ray = p3d_Vertex.xyz - p3d_ViewMatrixInverse[3].xyz;
}
