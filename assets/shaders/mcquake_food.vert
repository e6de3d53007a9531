// All the food in flight as instances of one ball, each stretched along its way.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform vec4 shots[96];  // for each: place and radius, stretch, colour

in vec4 p3d_Vertex;
out vec3 tint;

void main() {
    vec4 place = shots[3 * gl_InstanceID];
    vec3 stretch = shots[3 * gl_InstanceID + 1].xyz, normal = p3d_Vertex.xyz;
    vec3 world = place.xyz + (normal + stretch * dot(normal, stretch)) * place.w;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(world, 1.0);

    vec3 light = vec3(0.36, -0.48, 0.8);
    vec3 halfway = normalize(light + normalize(p3d_ViewMatrixInverse[3].xyz - world));
    float gloss = pow(max(dot(normal, halfway), 0.0), 24.0);
    tint = shots[3 * gl_InstanceID + 2].rgb * (0.85 + 0.2 * dot(normal, light)) + 0.45 * gloss;
}
