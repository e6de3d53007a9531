uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 p3d_ColorScale;
uniform vec4 air[4];  // fog (w: density), flash, lantern's colour (w: 1 / reach), its direction
#if defined(LANTERN) || defined(MOVING)
uniform mat4 p3d_ModelMatrix;
#endif
#ifdef JOINTED
uniform mat4 bones[13];
#endif

in vec4 p3d_Vertex;
in vec4 normal_sway;  // The fourth number of a jointed figure's vertex is its bone.
in vec3 uv_layer;
in vec4 tint_glow;
#ifndef MOVING
in vec3 baked;  // light, or a place in the lightmap and -1
#endif

out vec3 uvw;
out vec3 tint;
out vec3 light;
#ifdef LANTERN
uniform vec3 lantern_at;
out vec4 from_lantern;  // w: its height over the surface
#endif

void main() {
    vec4 vertex = p3d_Vertex;
    vec3 normal = normal_sway.xyz;
#ifdef JOINTED
    mat4 bone = bones[int(normal_sway.w + 0.5)];
    vertex = bone * vertex;
    normal = mat3(bone) * normal;
#endif
    gl_Position = p3d_ModelViewProjectionMatrix * vertex;
    uvw = uv_layer;
#if defined(LANTERN) || defined(MOVING)
    normal = normalize(mat3(p3d_ModelMatrix) * normal);
#endif
#ifdef MOVING
    // The colour scale is the light at the thing's place. It is shaded as if from above one side.
    tint = tint_glow.rgb;
    float facing = dot(normal, vec3(0.36, -0.48, 0.8));
    light = mix(p3d_ColorScale.rgb * (0.92 + 0.28 * facing), vec3(1.45), tint_glow.a);
#else
    tint = tint_glow.rgb * p3d_ColorScale.rgb;
    light = baked;
#endif
#ifdef LANTERN
    vec3 offset = (p3d_ModelMatrix * vertex).xyz - lantern_at;
    from_lantern = vec4(offset, -dot(offset, normal));
#endif
}
