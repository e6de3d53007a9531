in vec4 corner;
in vec2 spin;
out vec4 colour;

const float CORE = 0.36;  // of the square's half width

float ring(vec2 at) {
    return max(1.0 - abs(length(at * vec2(1.0, 2.6)) - 0.74) * 11.0, 0.0);
}

void main() {
    float range = length(corner.xy);
    float core = clamp((CORE - range) / fwidth(range) + 0.5, 0.0, 1.0);
    float halo = max(1.0 - range, 0.0);
    vec2 off = corner.xy - vec2(-0.09, 0.11);
    vec3 pearl = mix(vec3(1.0, 1.0, 0.94), vec3(1.0, 0.68, 0.24), min(dot(off, off) * 5.5, 1.0));
    vec3 shown = mix(vec3(1.0, 0.58, 0.2) * halo * halo * 1.25, pearl, core);
    vec2 at = vec2(dot(corner.xy, spin), dot(corner.xy, vec2(-spin.y, spin.x)));
    shown += vec3(1.0, 0.92, 0.7) * corner.z * (ring(at) + ring(at.yx));
    colour = vec4(shown, core) * corner.w;
}
