#ifdef BOX
uniform samplerCube picture;
#else
uniform sampler2D picture;
uniform vec4 motion;  // repeats, and pictures a second
uniform float seconds;
#endif
in vec3 ray;
out vec4 colour;

void main() {
#ifdef BOX
    colour = vec4(texture(picture, ray.xzy).rgb, 1.0);
#else
    // Clouds lie on a low dome, and so crowd toward the horizon.
    vec2 uv = ray.xy / (abs(ray.z) + 0.45 * length(ray)) * 0.3;
    colour = vec4(texture(picture, uv * motion.xy + fract(motion.zw * seconds)).rgb, 1.0);
#endif
}
