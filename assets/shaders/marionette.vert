// The marionette appears in every game, and so brings its light: from above, and from the camera.
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform mat4 p3d_ModelViewMatrixInverse;
uniform mat4 bones[13];

in vec4 p3d_Vertex;
in vec4 normal_sway;  // w is the bone
in vec3 uv_layer;     // z is 0 for paint, 1 for bare wood and 2 for string
in vec4 tint_glow;

out vec4 shade_rim;
out vec2 grain;  // a phase, and a strength

void main() {
    mat4 bone = bones[int(normal_sway.w + 0.5)];
    bool string = uv_layer.z > 1.5;
    vec3 outward = string ? normal_sway.xyz : mat3(bone) * normal_sway.xyz;
    vec3 seen = (p3d_ModelViewMatrix * (bone * p3d_Vertex)).xyz;
    vec3 normal = normalize(mat3(p3d_ModelViewMatrix) * outward);
    if (string) seen += normal * (0.002 + 0.0008 * length(seen));  // never thinner than a pixel
    gl_Position = p3d_ProjectionMatrix * vec4(seen, 1.0);
    vec3 camera = p3d_ModelViewMatrixInverse[3].xyz;  // One that is inside it sees none of it.
    if (length(camera.xy) < 0.6 && abs(camera.z - 1.2) < 1.2) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);

    float facing = clamp(dot(normal, -normalize(seen)), 0.0, 1.0);
    float lit = string ? 1.0 : clamp(0.22 + 0.42 * outward.z + 0.62 * facing, 0.0, 1.0);
    float rim = pow(1.0 - facing, 3.0);
    vec3 shade = tint_glow.rgb * mix(vec3(0.6, 0.52, 0.68), vec3(1.06, 1.03, 0.98), lit);
    shade_rim = vec4(shade + rim * vec3(0.2, 0.16, 0.14) + 0.1 * pow(lit, 24.0), rim);
    vec3 at = p3d_Vertex.xyz;
    grain = vec2(dot(at, vec3(150.0, 70.0, 14.0)) + 3.0 * sin(at.z * 17.0), float(uv_layer.z == 1.0));
}
