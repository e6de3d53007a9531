// Every gem in one draw call: each turns and bobs about its own middle.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform float seconds;

in vec4 p3d_Vertex;  // the middle
in vec3 corner;
in vec3 facing;
out vec3 shade;

void main() {
    float phase = seconds * 1.4 + p3d_Vertex.x + p3d_Vertex.y;
    mat3 spin = mat3(cos(phase), sin(phase), 0.0, -sin(phase), cos(phase), 0.0, 0.0, 0.0, 1.0);
    vec3 at = p3d_Vertex.xyz + spin * corner + vec3(0.0, 0.0, 0.06 * sin(phase * 1.5));
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(at, 1.0);
    vec3 glance = reflect(normalize(at - p3d_ViewMatrixInverse[3].xyz), spin * facing);
    float fire = max(0.5 + 0.5 * sin(dot(glance, vec3(2.6, 1.7, 3.1))), 0.0);
    shade = mix(vec3(0.05, 0.5, 0.62), vec3(0.45, 1.0, 0.92), fire) + 0.5 * pow(fire, 8.0);
}
