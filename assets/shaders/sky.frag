uniform sampler2D picture;
uniform vec4 p3d_ColorScale;
in vec2 uv;
out vec4 colour;

void main() {
    colour = vec4(texture(picture, uv).rgb * p3d_ColorScale.rgb, 1.0);
}
