in vec4 tint_self;
in vec4 facing;
out vec4 colour;

void main() {
    float rim = 1.0 - min(abs(facing.x), 1.0);
    float scan = abs(fract(facing.z) - 0.5);
    vec3 body = tint_self.rgb * (0.5 + 0.2 * facing.y + 0.14 * scan + 1.1 * rim);
    body += 0.45 * rim * rim * rim;
    colour = vec4(mix(body, tint_self.rgb, tint_self.a) * facing.w, 0.0);
#ifndef ADDED
    colour.a = 1.0;
#endif
}
