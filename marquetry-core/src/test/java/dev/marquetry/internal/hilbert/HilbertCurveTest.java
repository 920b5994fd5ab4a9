package dev.marquetry.internal.hilbert;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HilbertCurveTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5, 6, 7, 8, 11, 16})
    void goesFromEachCellToExactlyOneNeighbour(int dimensions) {
        HilbertCurve curve = new HilbertCurve(dimensions);
        Random random = new Random(dimensions);
        for (int trial = 0; trial < 3_000; trial++) {
            int[] cell = random.ints(dimensions, 0, curve.side()).toArray();
            // Corners of large sub-cubes are where the curve passes from one to the next.
            int low = (1 << random.nextInt(Integer.numberOfTrailingZeros(curve.side()))) - 1;
            for (int axis = 0; axis < dimensions; axis++) {
                cell[axis] = random.nextBoolean() ? cell[axis] | low : cell[axis] & ~low;
            }
            long position = locate(curve, cell);
            int before = 0;
            int after = 0;
            for (int move = 0; move < 2 * dimensions; move++) {
                int[] neighbour = cell.clone();
                int moved = neighbour[move / 2] += move % 2 == 0 ? -1 : 1;
                if (moved >= 0 && moved < curve.side()) {
                    before += locate(curve, neighbour) == position - 1 ? 1 : 0;
                    after += locate(curve, neighbour) == position + 1 ? 1 : 0;
                }
            }
            assertThat(position).isBetween(0L, curve.lastPosition());
            assertThat(before).isEqualTo(position == 0 ? 0 : 1);
            assertThat(after).isEqualTo(position == curve.lastPosition() ? 0 : 1);
        }
    }

    private static long locate(HilbertCurve curve, int[] cell) {
        long[] point = {0};
        for (int axis = 0; axis < cell.length; axis++) {
            point[0] |= curve.interleave(axis, cell[axis]);
        }
        curve.locate(point, 1);
        return point[0];
    }
}
