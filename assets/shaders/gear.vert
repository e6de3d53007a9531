// Hands, controllers, rays and markers, which must look right in any scene and so bring their light.
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform vec4 p3d_ColorScale;

in vec4 p3d_Vertex;
in vec4 normal_sway;
in vec3 uv_layer;  // of a capsule: the joint at its start, at its end, and 0 or 1 for which is meant
in vec4 tint_glow;

out vec3 normal;
out vec3 seen;
out vec4 tint;

#ifdef CAPSULES
uniform vec4 joints[26];  // position and radius
#endif

#ifdef INSET
uniform mat4 bones[13];
#endif

void main() {
    vec3 at = p3d_Vertex.xyz, outward = normal_sway.xyz;
#ifdef CAPSULES
    vec4 start = joints[int(uv_layer.x)], end = joints[int(uv_layer.y)];
    vec3 along = normalize(end.xyz - start.xyz + vec3(0.0, 0.0, 1e-6));
    vec3 side = normalize(cross(along, abs(along.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0)));
    outward = mat3(side, cross(along, side), along) * outward;
    vec4 joint = mix(start, end, uv_layer.z);
    at = joint.xyz + outward * joint.w;
#endif
#ifdef INSET
    // A jointed mesh flattened onto the canvas, mirrored, with a sliver of depth before all else.
    mat4 bone = bones[int(normal_sway.w + 0.5)];
    const mat3 turn = mat3(0.82, -0.07, -0.57, 0.57, -0.1, 0.82, 0.0, 0.99, 0.12);
    at = turn * (bone * p3d_Vertex).xyz;
    normal = turn * mat3(bone) * outward;
    seen = vec3(0.0, 0.0, -1.0);
    gl_Position = p3d_ProjectionMatrix * p3d_ModelViewMatrix * vec4(at.x, 0.0, at.y, 1.0);
    gl_Position.z = gl_Position.w * (-0.98 - 0.01 * at.z);
#else
    seen = (p3d_ModelViewMatrix * vec4(at, 1.0)).xyz;
    normal = mat3(p3d_ModelViewMatrix) * outward;
    gl_Position = p3d_ProjectionMatrix * vec4(seen, 1.0);
#endif
    tint = vec4(tint_glow.rgb * p3d_ColorScale.rgb, tint_glow.a);
}
