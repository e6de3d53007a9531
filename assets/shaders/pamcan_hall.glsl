// paMCan's walls, and the glossy floor between them.
//
// No floor is drawn. A mirror image of the walls hangs below it, with a plane under that for the
// sky, and their fragments work out where the eye's ray crossed the floor. So a reflection costs
// no second layer of pixels. MIRROR draws that image, and MIRROR with OPEN draws the plane.
uniform vec4 palette[4];  // neon in the south (w: seconds), neon in the north, accent, haze
uniform vec2 per_board;   // 1 over the width and depth of the floor plan
uniform mat4 p3d_ViewMatrixInverse;

vec3 neon_at(float y) {
    return mix(palette[0].rgb, palette[1].rgb, clamp(y * per_board.y * 1.5 - 0.25, 0.0, 1.0));
}

float clear_at(float range) {
    return 1.0 / (1.0 + range * range * 0.0016);
}
