// The ring and the hall, whose light is baked into their tints, and the crowd.
uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec4 normal_sway;  // of a spectator: the share of the card's height, a rate, a keenness, a phase
in vec3 uv_layer;     // and last, -1 or 1 for the side of the picture
in vec4 tint_glow;    // and last, the same for the side of the card

out vec2 uv;
out vec3 tint;

#ifdef CROWD
uniform vec4 mood;  // seconds, and excitement from 0 to 1
#endif

void main() {
    vec4 at = p3d_Vertex;
    uv = uv_layer.xy;
    tint = tint_glow.rgb;
#ifdef CROWD
    // Those who cheer show the upper row of the picture, whose cards are taller by their arms.
    float beat = sin(mood.x * normal_sway.y + normal_sway.w), top = normal_sway.x;
    float keen = mood.y - normal_sway.z + 0.06 * sin(0.5 * mood.x + 3.0 * normal_sway.w);
    float cheers = step(0.0, keen), risen = smoothstep(-0.08, 0.08, keen);
    at.z += risen * (0.13 + 0.05 * beat) + top * cheers * 0.28;
    at.xy += cheers * top * 0.13 * tint_glow.a * normalize(vec2(-at.y, at.x));
    at.xy += top * vec2(-at.y, at.x) * 0.004 * sin(0.3 * mood.x * normal_sway.y + normal_sway.w);
    uv += cheers * vec2(top * uv_layer.z * 0.13 / 8.0, 0.25 + top * 0.28 / 5.6);  // per m of the picture
    tint *= 1.0 + 0.3 * mood.y;
#endif
    gl_Position = p3d_ModelViewProjectionMatrix * at;
}
