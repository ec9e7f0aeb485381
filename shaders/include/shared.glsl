// The numbers that Go needs too. Generating copies them, and every struct's layout, to layout_gen.go.
#ifndef SHARED_GLSL
#define SHARED_GLSL

// The most views that are drawn together: one for each eye.
const int MAX_VIEWS = 2;
// Depth is reversed. The mask pass leaves the nearest depth on hidden pixels,
// which is how compute passes, with no stencil test, know them.
const float SKY_DEPTH = 0.0, HIDDEN_DEPTH = 1.0;

// The regions of an eye's layer. The inset fades into the wide view between its radius and its rim, and each is drawn a margin of its own pixels further.
const int WIDE = 0, INSET = 1, REGIONS = 2, WIDE_SCALE = 2;
const float INSET_RIM = 1.04, INSET_MARGIN = 4.0;
// The least number of hidden pixels between the regions, which is as far as any filter reaches.
const int GUTTER = 8;
// The sides of the polygons that mask them, and the rectangles that mask the rest of the layer.
const int INSET_SIDES = 64, GAPS = 3;
// Where a display takes the regions apart, a screenshot joins them at this multiple of the wide view's size.
const int JOINED_SCALE = 2;

// A workgroup is a square of threads over an image, or a row of them over a list.
const int GROUP_SIDE = 8, GROUP_SIZE = GROUP_SIDE * GROUP_SIDE;
// Workgroups over a list come in rows, since one dimension is promised only 65535.
const uint WORKGROUP_ROW = 1024;

// A workgroup culls a chunk of parts, or of cluster instances. A batch is padded to whole chunks.
const uint CHUNK_SIZE = GROUP_SIZE, PADDING = 0xffffffff;
// The most clusters in a bundle, which one thread goes through in turn. No group made those of a full mesh, and none replaces the coarsest.
const int BUNDLE_SIZE = 16;
const uint NO_GROUP = 0xffffffff;
const uint CULL_NOTHING = 0, CULL_FRUSTUM = 1, CULL_OCCLUSION = 2, CULL_CASTERS = 3;
// The depth pyramid's cells are squares of 4, 16, 64, 256 and 1024 pixels.
const int PYRAMID_LEVELS = 5;
const uint CLUSTER_TRIANGLES = 256; // at most
const uint TRIANGLE_WORDS = CLUSTER_TRIANGLES / 32, CANDIDATES_WITH_SETS = 16384;
// Draws are sorted into steps of distance, with a row of tallies for each step of each of two lists.
const uint DISTANCE_STEPS = 32, SORT_ROWS = 2 * DISTANCE_STEPS;

// The first joint of a vertex that has none.
const uint NO_JOINTS = 0xffffffff;

// A material's texture slots.
const int BASE_COLOUR_SLOT = 0, METALLIC_ROUGHNESS_SLOT = 1, NORMAL_SLOT = 2, OCCLUSION_SLOT = 3, EMISSIVE_SLOT = 4;
const int F0_SLOT = 5, SPECULAR_WEIGHT_SLOT = 6, CLEARCOAT_SLOT = 7, CLEARCOAT_ROUGHNESS_SLOT = 8, CLEARCOAT_NORMAL_SLOT = 9;
const int TRANSMISSION_SLOT = 10, THICKNESS_SLOT = 11, TRANSLUCENCY_SLOT = 12, TRANSLUCENT_COLOUR_SLOT = 13, SHEEN_SLOT = 14;
const int SHEEN_ROUGHNESS_SLOT = 15, FILM_SLOT = 16, FILM_THICKNESS_SLOT = 17, ANISOTROPY_SLOT = 18, TEXTURE_SLOTS = 19;
// A slot holds an index into the textures and their mappings, or one of these. A packed
// normal has its X and Y in the red and alpha of the metallic-roughness texture.
const int NO_TEXTURE = -1, PACKED_NORMAL = -2;
// The errors of a compressed texture are spread over this many sums, so that none can overflow.
const int ERROR_SUMS = 4096;

// A tile's list has a bit for every light, in groups.
const int LIGHT_TILE = 16, LIGHTS_PER_GROUP = 32, MAX_LIGHTS = 16384;
// So many lights fit in a uniform buffer of 64 KB.
const int UNIFORM_LIGHTS = 1365;
const int MAX_CASCADES = 4, SHADOW_MAP_SIZE = 2048;
// The texels along a square of a shadow map whose farthest depth is kept.
const int SUN_REACH_SIDE = 16;
// Each level of the sky's specular map is rougher than the one before, evenly from 0 to 1.
const int ROUGHEST_LEVEL = 5;
const int ALBEDO_TABLE_SIZE = 32;
// Lobes have no limit at a smooth sheen, or at a grazing view.
const float MIN_SHEEN_ROUGHNESS = 0.07, MIN_COSINE = 0.01;

// A child of a tree's node is another node, a leaf or nothing. Its box is stored within the tree's, grown by the margin.
const uint LEAF = 0x80000000, NO_NODE = 0xffffffff;
const float TREE_MARGIN = 1.0002;
const int SCENE_TREE_DEPTH = 24, CLUSTER_TREE_DEPTH = 11;
// A level of surfels reaches this many of its cells from the focus, and blends into the next from a share of that.
const int MOST_FOCI = 8;
const float LEVEL_WIDTH = 12.0, LEVEL_BLEND_FROM = 0.8;
// The level of the surfels that float.
const uint VOLUME_LEVEL = 31;
const uint HASH_FIRST = 0x9e3779b1, HASH_SECOND = 0x85ebca6b;
// A large scene's lamps follow a change over this many frames.
const uint LAMP_SLICES = 8;
// In a scene with lampshades, the image of the lamps' maps is this many times as high.
const int SHADED_PLANES = 3;
// How far from a lamp its bulb may be, in metres.
const float BULB = 0.3;
// What can be seen through casts a shadow where it is this opaque.
const float CASTING_OPACITY = 0.75;
// Where it is this opaque, it gives the pixel its depth and motion.
const float FOLLOWED_OPACITY = 0.498;

// Reflections are traced up to this roughness.
const float GLOSSY_ROUGHNESS = 0.48;

// Order-independent transparency keeps the nearest fragments of a pixel, and two words about the rest.
const int EXACT_FRAGMENTS = 8, FRAGMENT_SLOTS = EXACT_FRAGMENTS + 2;

// How far short of the edge of the pixels in use a filter stops. A NaN beyond would spread even at no weight.
const float FILTER_INSET = 0.51;
const int HISTOGRAM_BINS = 256;
// The first exposure is a guess, which may clip, so the first frames follow the meter at once.
const uint FRAMES_TO_OPEN = 3;
const int BLOOM_DOWN = 0, BLOOM_UP = 1, BLOOM_LAST = 2;

const uint SHOW_FINAL = 0, SHOW_ALBEDO = 1, SHOW_NORMAL = 2, SHOW_DEPTH = 3, SHOW_MASK = 4, SHOW_RATE = 5;
const uint SHOW_MATERIAL = 6, SHOW_AMBIENT_OCCLUSION = 7, SHOW_BOUNCED = 8, SHOW_REFLECTED = 9;

// The colour of the faces that a section cuts.
const float CAP_RED = 0.36, CAP_GREEN = 0.035, CAP_BLUE = 0.025;

// A prop is a capsule of quads, in bands around its axis.
const int PROP_AROUND = 12, PROP_CAP_BANDS = 3, PROP_BANDS = 2 * PROP_CAP_BANDS + 1, PROP_VERTICES = 6 * PROP_AROUND * PROP_BANDS;

#endif
