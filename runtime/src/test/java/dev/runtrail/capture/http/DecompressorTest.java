package dev.runtrail.capture.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class DecompressorTest {
  @Property(seed = "1", tries = 300)
  void readsGzipMembersWithAnyHeaderAsTheJdkDoes(
      @ForAll @Size(min = 1, max = 3) List<byte[]> members,
      @ForAll @IntRange(max = 31) int flags,
      @ForAll @IntRange(max = 300) int extraBytes,
      @ForAll @IntRange(min = 1, max = 50) int piece)
      throws Exception {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (byte[] member : members) {
      byte[] gzip = gzip(member);
      body.write(header(flags, extraBytes));
      body.write(gzip, 10, gzip.length - 10);
    }

    assertThat(decompress(true, body.toByteArray(), piece))
        .isEqualTo(
            new GZIPInputStream(new ByteArrayInputStream(body.toByteArray())).readAllBytes());
  }

  @Property(seed = "2", tries = 200)
  void readsDeflateWithOrWithoutItsWrapper(
      @ForAll byte[] start, @ForAll boolean raw, @ForAll @IntRange(min = 1, max = 50) int piece)
      throws Exception {
    byte[] content = Arrays.copyOf(start, start.length * 100);
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(body, new Deflater(6, raw))) {
      out.write(content);
    }

    assertThat(decompress(false, body.toByteArray(), piece)).isEqualTo(content);
  }

  @Property(seed = "3", tries = 200)
  void aCutBodyGivesAStartOfItsContent(
      @ForAll byte[] content, @ForAll @IntRange(max = 99) int percent) throws Exception {
    byte[] body = gzip(content);

    byte[] start = decompress(true, Arrays.copyOf(body, body.length * percent / 100), 9);

    assertThat(start).isEqualTo(Arrays.copyOf(content, start.length));
  }

  @Test
  void whatIsNotCompressedIsRejected() {
    for (boolean isGzip : List.of(true, false)) {
      assertThatThrownBy(() -> decompress(isGzip, new byte[] {'n', 'o', 'p', 'e'}, 1))
          .isInstanceOf(DataFormatException.class);
    }
  }

  @Test
  void aBombIsGivenUp() throws IOException {
    byte[] megabyte = gzip(new byte[1 << 20]);
    long[] inflated = {0};
    Decompressor decompressor =
        new Decompressor(true, (bytes, from, to) -> inflated[0] += to - from);

    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 1000; i++) {
                decompressor.accept(megabyte, 0, megabyte.length);
              }
            })
        .isInstanceOf(Decompressor.BombException.class);
    assertThat(inflated[0]).isBetween(64L << 20, 80L << 20);
  }

  private static byte[] header(int flags, int extraBytes) throws IOException {
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    header.write(new byte[] {0x1f, (byte) 0x8b, 8, (byte) flags, 0, 0, 0, 0, 0, 0});
    if ((flags & 4) != 0) {
      header.write(Arrays.copyOf(littleEndian(extraBytes), 2 + extraBytes));
    }
    for (int i = 0; i < Integer.bitCount(flags & (8 | 16)); i++) {
      header.write(new byte[] {'a', 'b', 0});
    }
    if ((flags & 2) != 0) {
      CRC32 checksum = new CRC32();
      checksum.update(header.toByteArray());
      header.write(littleEndian((int) checksum.getValue()));
    }
    return header.toByteArray();
  }

  private static byte[] littleEndian(int value) {
    return new byte[] {(byte) value, (byte) (value >> 8)};
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(body)) {
      out.write(content);
    }
    return body.toByteArray();
  }

  private static byte[] decompress(boolean isGzip, byte[] body, int piece) throws Exception {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    Decompressor decompressor =
        new Decompressor(isGzip, (bytes, from, to) -> content.write(bytes, from, to - from));
    for (int from = 0; from < body.length; from += piece) {
      decompressor.accept(body, from, Math.min(body.length, from + piece));
    }
    decompressor.close();
    return content.toByteArray();
  }
}
