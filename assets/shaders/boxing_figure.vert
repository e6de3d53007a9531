// Boxers and their gloves, under the lamps over the ring.
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
#ifndef RIGID
uniform mat4 bones[13];
#endif

in vec4 p3d_Vertex;
in vec4 normal_sway;  // with the bone, or on a face how far across it
in vec3 uv_layer;     // gloss, 1 where a face is painted, and how far up it
in vec4 tint_glow;

out vec3 normal;
out vec3 to_eye;
out vec4 tint;  // with the gloss
#ifdef FACE
out vec3 place;  // across the face and up it in mm, and whether this is face at all
#endif

void main() {
    vec4 at = p3d_Vertex;
    vec3 outward = normal_sway.xyz;
#ifndef RIGID
#ifdef FACE
    mat4 bone = bones[2];
    place = vec3(normal_sway.w, uv_layer.zy);
#else
    mat4 bone = bones[int(normal_sway.w + 0.5)];
#endif
    at = bone * at;
    outward = mat3(bone) * outward;
#endif
    at = p3d_ModelMatrix * at;
    normal = mat3(p3d_ModelMatrix) * outward;
    to_eye = normalize(p3d_ViewMatrixInverse[3].xyz - at.xyz);
    tint = vec4(tint_glow.rgb * min(1.0, 0.72 + 0.2 * at.z), uv_layer.x);
    gl_Position = p3d_ViewProjectionMatrix * at;
}
