// The night, infinitely far away, seen through rain.
uniform sampler2D night;
uniform vec4 storm;  // seconds, lightning

in vec3 ray;
in vec2 glass;
out vec4 colour;

const vec3 MOON = vec3(-0.5994, -0.6625, 0.4492);

void main() {
    vec3 way = normalize(ray);
    vec2 place = vec2(atan(way.x, way.y) * 0.6366, clamp(0.3 + way.z * 0.8, 0.01, 0.99));
    vec3 sky = texture(night, place).rgb;
    float off = 1.0 - dot(way, MOON);
    float disc = 1.0 - smoothstep(0.001, 0.0012, off);
    sky += sky.b * (vec3(0.004, 0.0045, 0.005) / (off + 0.008) + disc);
    float column = (glass.x + glass.y * 0.12) * 55.0;
    float drop = fract(glass.y * 0.8 + storm.x * 1.6 + sin(floor(column) * 12.9) * 43.7);
    float rain = max(1.0 - drop * 7.0, 0.0) * max(1.0 - abs(fract(column) - 0.5) * 4.0, 0.0);
    colour = vec4(sky * (1.0 + 2.6 * storm.y * sky.b) + rain * 0.14, 1.0);
}
