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
    seen = (p3d_ModelViewMatrix * vec4(at, 1.0)).xyz;
    normal = mat3(p3d_ModelViewMatrix) * outward;
    tint = vec4(tint_glow.rgb * p3d_ColorScale.rgb, tint_glow.a);
    gl_Position = p3d_ProjectionMatrix * vec4(seen, 1.0);
}
