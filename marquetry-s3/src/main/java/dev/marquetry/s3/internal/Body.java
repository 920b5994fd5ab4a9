package dev.marquetry.s3.internal;

import java.nio.charset.StandardCharsets;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.utils.Md5Utils;

/** What a request sends, which can be read again for a retry, and its MD5 in Base64. */
record Body(RequestBody content, String md5) {
    static Body of(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return new Body(RequestBody.fromBytes(bytes), Md5Utils.md5AsBase64(bytes));
    }
}
