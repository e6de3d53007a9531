// A figure of mist: bright where it is seen edge on, and fraying toward its hem.
uniform vec4 spirit;  // seconds, anger, presence
