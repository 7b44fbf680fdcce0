package dev.runtrail.log;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;

/** ECMAScript's spelling of a number, which the hashes in other tools' logs depend on. */
public final class EcmaNumber {
  private static final int SMALLEST_PLAIN_EXPONENT = -6;
  private static final int LARGEST_PLAIN_EXPONENT = 20;

  private EcmaNumber() {}

  public static String spell(double finite) {
    BigDecimal decimal = shortest(finite);
    int exponent = decimal.precision() - decimal.scale() - 1;
    if (exponent >= SMALLEST_PLAIN_EXPONENT && exponent <= LARGEST_PLAIN_EXPONENT) {
      return decimal.toPlainString();
    }
    String digits = decimal.scaleByPowerOfTen(-exponent).toPlainString();
    return digits + (exponent < 0 ? "e" : "e+") + exponent;
  }

  /** Java 17's own digits are not always the fewest, and Jackson's are never fewer than two. */
  private static BigDecimal shortest(double finite) {
    BigDecimal decimal = new BigDecimal(NumberOutput.toString(finite, true));
    BigDecimal oneDigit = decimal.round(new MathContext(1));
    return (oneDigit.doubleValue() == finite ? oneDigit : decimal).stripTrailingZeros();
  }
}
