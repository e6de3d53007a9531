// The real walls, as a grid that shows round whatever is near them.
uniform vec4 probes[3];  // the head and the hands, and how near each is, from 0 to 1
in vec3 at;
in vec2 cells;
out vec4 colour;

void main() {
    float strength = 0.0, alarm = 0.0;
    for (int each = 0; each < 3; each++) {
        float away = distance(at, probes[each].xyz);
        strength = max(strength, probes[each].w * (1.0 - smoothstep(0.4, 1.5, away)));
        alarm = max(alarm, probes[each].w * (1.0 - smoothstep(0.15, 0.35, away)));
    }
    vec2 off = abs(fract(cells + 0.5) - 0.5), pixel = fwidth(cells);
    vec2 core = 1.0 - smoothstep(vec2(0.0), 0.012 + pixel, off);
    vec2 edge = 1.0 - smoothstep(vec2(0.0), 0.035 + pixel, off);
    vec3 ink = mix(vec3(0.45, 0.9, 1.0), vec3(1.0, 0.4, 0.35), alarm);
    // A dark edge keeps the lines in sight against a bright scene.
    colour = vec4(ink * (0.2 + 0.8 * max(core.x, core.y)), strength * (0.14 + 0.86 * max(edge.x, edge.y)));
}
