// A map's faces. Each value passed on costs time in software, so only TINTED passes a colour.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform float seconds;

in vec4 p3d_Vertex;
in vec3 uv_layer;
in vec4 light_scroll;
in vec3 tint;

out vec3 uvw;
out vec2 light_uv;
#ifdef TINTED
out vec3 shade;
#endif

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    uvw = vec3(uv_layer.xy + fract(light_scroll.zw * seconds), uv_layer.z);
    light_uv = light_scroll.xy;
#ifdef TINTED
    shade = tint;
#endif
}
