in vec3 normal;
in vec3 seen;
in vec4 tint;
out vec4 colour;

void main() {
    vec3 outward = normalize(normal);
    float lit = 0.5 + 0.5 * dot(outward, normalize(vec3(-0.3, 0.8, 0.55)));
    float rim = pow(max(1.0 - abs(dot(outward, normalize(seen))), 0.0), 3.0);
    vec3 shaded = tint.rgb * mix(vec3(0.5, 0.5, 0.66), vec3(1.04), lit) + rim * vec3(0.1, 0.16, 0.24);
    colour = vec4(mix(shaded, tint.rgb, tint.a), 1.0);
}
