package dev.marquetry.s3.internal;

import dev.marquetry.internal.failure.Failure;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** What a request was for, and the permissions that it needs. */
enum Action {
    READ("read", "s3:GetObject, s3:ListBucket, and kms:Decrypt for a KMS key"),
    LIST("list", "s3:ListBucket"),
    WRITE(
            "write",
            "s3:PutObject, s3:PutObjectAcl to keep grants, and kms:GenerateDataKey and kms:Decrypt for a KMS key"),
    REMOVE("remove", "s3:DeleteObject"),
    TRACK_UPLOADS("manage the upload to", "s3:AbortMultipartUpload and s3:ListMultipartUploadParts");

    private final String verb;
    private final String permissions;

    Action(String verb, String permissions) {
        this.verb = verb;
        this.permissions = permissions;
    }

    /** Words a fault for the user. Text that may quote a credential or a signature is left out, also as a cause. */
    Failure failure(ObjectName name, SdkException fault) {
        if (fault instanceof AwsServiceException answer) {
            return failure(name, answer.statusCode(), Requests.code(answer));
        }
        for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
            if (cause instanceof Failure ours) {
                return ours;
            }
            if (cause instanceof IOException network) {
                return failure(
                        name,
                        "the connection failed on every attempt (" + network
                                + "). Check the network and AWS_ENDPOINT_URL, then try again",
                        network);
            }
        }
        String text = String.valueOf(fault.getMessage());
        if (text.contains("credentials") || text.contains("identity")) {
            return failure(
                    name,
                    "no AWS credentials could be loaded. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or"
                            + " AWS_PROFILE, or sign in again",
                    null);
        }
        return failure(name, text + ". Check the server, then try again", fault);
    }

    Failure failure(ObjectName name, int status, String code) {
        return failure(name, explain(name, status, code), null);
    }

    Failure failure(ObjectName name, String problem, @Nullable Throwable cause) {
        return Failure.storage("cannot " + verb + " " + name.location() + ": " + problem, cause);
    }

    private String explain(ObjectName name, int status, String code) {
        return switch (code) {
            case "NoSuchBucket", "InvalidBucketName" ->
                "there is no bucket " + name.bucket() + ". Check its name, or create it";
            case "InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken", "InvalidTokenId" ->
                "the server does not accept the credentials (" + code + "). Check the keys or the profile";
            case "ExpiredToken", "TokenRefreshRequired" -> "the credentials have expired. Sign in again";
            case "RequestTimeTooSkewed" -> "this machine's clock is too far from the server's. Set it right";
            case "PermanentRedirect", "AuthorizationHeaderMalformed", "InvalidRegion" ->
                "the bucket is in another region. Set AWS_REGION to it";
            case "InvalidObjectState" -> "it is archived. Restore it first";
            case "KeyTooLongError" -> "a key may have 1,024 bytes. Use shorter names or partition values";
            case "NoSuchUpload" ->
                "its upload was aborted while the job ran. Check the bucket's lifecycle rules, then run the job again";
            default ->
                switch (status) {
                    case 403 -> "permission denied. It needs " + permissions;
                    case 429, 503 ->
                        "the server stayed too busy on every attempt. Try later, or raise AWS_MAX_ATTEMPTS";
                    default ->
                        "the server answered " + (status + " " + code).strip() + ". Check the server, then try again";
                };
        };
    }
}
