// Moonlight in dusty air. It is added to the picture.
uniform vec4 storm;  // seconds, lightning

in vec3 across_along_strength;
out vec4 colour;

void main() {
    float across = across_along_strength.x, along = across_along_strength.y;
    float rays = 0.75 + 0.25 * sin(across * 23.0 + 2.0 * sin(across * 7.0 + storm.x * 0.3));
    float shape = 4.0 * across * (1.0 - across) * (1.0 - along) * min(along * 8.0, 1.0);
    float strength = rays * shape * across_along_strength.z * (1.0 + 3.0 * storm.y);
    colour = vec4(vec3(0.07, 0.105, 0.18) * strength, 0.0);
}
