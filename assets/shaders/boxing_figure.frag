uniform vec4 flash;  // a light from within, and its strength

in vec3 normal;
in vec3 to_eye;
in vec4 tint;
out vec4 colour;

#ifdef FACE
// 0: frown, how open the eyes are, how open the mouth is, smile. 1: gaze across and up, bruising,
// lashes. 2: the brows' colour and thickness. 3: the irises' colour. 4: the lips', and stubble.
uniform vec4 face[5];
in vec3 place;

vec3 painted(vec3 skin) {
    float soft = 0.35 + 0.7 * fwidth(place.x), side = sign(place.x);
    float frown = face[0].x, wide = face[0].y, gape = face[0].z, smile = face[0].w;
    #define INSIDE(d) clamp(0.5 - (d) / soft, 0.0, 1.0)

    vec2 eye = vec2(abs(place.x) - 39.0, place.y - 170.0);
    vec2 socket = (eye - vec2(-2.0, 2.0)) / vec2(31.0, 22.0), cheek = (eye - vec2(12.0, -34.0)) / 26.0;
    float hollow = max(0.0, 1.0 - dot(socket, socket)), sore = face[1].z * (0.62 + 0.38 * side);
    skin *= 1.0 - hollow * (vec3(0.17, 0.24, 0.24) + sore * vec3(0.45, 0.75, 0.35));
    skin *= 1.0 - max(0.0, 1.0 - dot(cheek, cheek)) * vec3(0.0, 0.13, 0.13) * (1.0 + 2.0 * sore);
    float shaven = (1.0 - smoothstep(100.0, 118.0, place.y - 0.25 * abs(place.x))) * face[4].w;
    skin = mix(skin, skin * vec3(0.62, 0.66, 0.74), shaven);

    float almond = 1.0 - eye.x * eye.x / 400.0, floor_ = -8.5 * almond + 0.07 * eye.x;
    float lid = floor_ + almond * (21.0 + 0.3 * frown * eye.x) * wide * (1.0 - 0.3 * sore);
    float white = INSIDE(max(eye.y - lid, floor_ - eye.y)) * step(0.0, almond) * step(0.05, wide);
    vec2 iris = vec2(side * (eye.x + 1.5), eye.y - 1.5) - 7.0 * face[1].xy;
    float from = length(iris);
    vec3 ball = vec3(0.98, 0.96, 0.94) * (0.7 + 0.3 * clamp((lid - eye.y) / 6.0, 0.0, 1.0));
    ball = mix(ball, face[3].rgb * (1.25 - 0.07 * from - 0.05 * iris.y), INSIDE(from - 9.0));
    ball = mix(ball, vec3(0.03), INSIDE(from - 4.3));
    ball = mix(ball, vec3(1.5), INSIDE(length(iris - vec2(3.0, 3.2)) - 1.9));
    skin = mix(skin, ball, white);
    float lash = abs(eye.y - lid - 0.6) - 1.1 - face[1].w * (0.9 + 0.04 * eye.x);
    skin = mix(skin, vec3(0.09, 0.05, 0.05), INSIDE(max(lash, abs(eye.x - face[1].w) - 21.0)));

    float arch = 24.0 + frown * (0.3 * eye.x - 4.5) + 3.0 * (wide - 0.8) - 0.008 * eye.x * eye.x;
    float brow = abs(eye.y - arch) - face[2].w * (0.8 - 0.014 * eye.x);
    skin = mix(skin, 0.8 * face[2].rgb, INSIDE(max(brow, abs(eye.x - 1.0) - 25.0)));

    vec2 mouth = vec2(place.x / (29.0 + 4.0 * smile - 4.0 * gape), place.y - 97.0);
    float full = 1.0 - mouth.x * mouth.x;
    mouth.y -= smile * 8.0 * (0.6 - full) + 1.5 * mouth.x * smile * (1.0 - gape);
    float round_ = sqrt(max(full, 0.0)), gap = (0.9 + 11.0 * gape) * round_;
    float off = abs(mouth.y + 5.0 * gape) - gap, edge = -15.0 * full;
    skin = mix(skin, face[4].rgb, 0.75 * INSIDE(max(off - (mouth.y < 0.0 ? 6.0 : 4.0) * full, edge)));
    float teeth = INSIDE(gap - 8.0 - mouth.y - 5.0 * gape) * smoothstep(0.05, 0.2, gape);
    return mix(skin, mix(vec3(0.2, 0.04, 0.05), vec3(0.97, 0.95, 0.9), teeth), INSIDE(max(off, edge)));
}
#endif

void main() {
    vec3 surface = tint.rgb, outward = normalize(normal);
#ifdef FACE
    surface = mix(surface, painted(surface), place.z);
#endif
    // The lamps hang all round, so there is always one above and behind whoever looks.
    vec3 key = normalize(vec3(0.75 * to_eye.xy + 0.4 * vec2(-to_eye.y, to_eye.x), 1.0));
    float lit = dot(outward, key), facing = max(dot(outward, to_eye), 0.0);
    float edge = (1.0 - facing) * (1.0 - facing);
    vec3 light = mix(vec3(0.3, 0.25, 0.36), vec3(1.16, 1.07, 0.96), smoothstep(-0.35, 1.0, lit));
    light += 0.14 * facing + vec3(0.1, 0.02, 0.0) * (1.0 - abs(lit));
    float glint = max(dot(outward, normalize(key + to_eye)), 0.0);
    glint *= glint;
    glint *= glint;
    glint *= glint;
    glint *= glint;
    glint *= glint;
    vec3 rim = vec3(0.3, 0.48, 0.85) * edge * edge * (0.75 + 0.6 * outward.z);
    vec3 shaded = surface * light + rim + tint.a * (0.4 * glint + 0.6 * glint * glint * glint);
    colour = vec4(mix(shaded, flash.rgb * (0.75 + 0.35 * lit + edge), flash.a), 1.0);
}
