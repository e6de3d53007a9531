in vec3 at;
in vec3 rim_density_front;
out vec4 colour;

float hollow(vec2 offset, vec2 radii) {
    return 1.0 - smoothstep(0.55, 1.15, length(offset / radii));
}

void main() {
    float t = spirit.x, anger = spirit.y, rim = rim_density_front.x;
    float wisps = sin(at.x * 31.0 + 2.0 * sin(at.z * 6.0 + t * 2.0) + at.y * 23.0);
    float body = smoothstep(0.1, 0.85, at.z + 0.14 * wisps);
    body *= rim_density_front.y > 0.7 ? 1.0 : smoothstep(0.8, 1.3, at.z + 0.1 * wisps);
    float front = step(0.0, rim_density_front.z);
    body *= rim_density_front.y * (0.3 + 0.7 * front) * spirit.z;
    body *= 0.9 + 0.1 * sin(at.z * 14.0 + t * 3.0 + wisps);
    vec3 mist = mix(vec3(0.5, 0.82, 0.92), vec3(0.74, 0.82, 1.0), anger);
    vec4 shown = vec4(mist * (0.36 + 0.8 * rim * rim) + 0.2 * rim * rim * rim, 0.42) * body;

    vec2 face = vec2(abs(at.x), at.z - 1.7);
    float on_face = step(0.085, at.y) * step(1.2, rim_density_front.y) * front * spirit.z;
    vec2 eye = face - vec2(0.04, 0.018);
    eye.y -= eye.x * (0.25 * anger - 0.4);
    float dark = hollow(eye, vec2(0.029, 0.025));
    dark += hollow(face + vec2(0.0, 0.072), vec2(0.02, 0.012 + 0.03 * anger));
    dark += 0.45 * hollow(face - vec2(0.043, -0.03), vec2(0.007, 0.055));  // tears
    dark += 0.25 * hollow(face - vec2(0.062, -0.055), vec2(0.022, 0.04));
    dark += 0.5 * hollow(face + vec2(0.0, 0.022), vec2(0.011, 0.014));
    float parting = face.y - 0.088 + 14.0 * face.x * face.x + 0.25 * face.x;
    dark += smoothstep(0.0, 0.008, parting) * (0.72 + 0.14 * sin(parting * 420.0));  // hair
    shown = mix(shown, vec4(0.0, 0.03, 0.06, 0.95), min(dark, 1.0) * on_face);
    colour = shown + vec4(mist * 1.3, 0.0) * (hollow(eye, vec2(0.0045 + 0.002 * anger)) * on_face);
}
