// An ARN, an Azure resource id, a Google resource name or a bucket's URL ends in the resource's name, after words
// for its scope and kind. This follows ownlint who.

const isCloudPath = (text) => /^arn:|:\/\/|(^|\/)projects\/|^\/subscriptions\//.test(text);

// byCloudPath returns the resources whose kind a path describes best. Of s3://ledger/2024/01.csv it takes the bucket.
function byCloudPath(text) {
  const bucket = text.match(/^((s3|gs):\/\/|arn:[\w-]+:s3:::)[^/]+/);
  const path = bucket?.[0] ?? text.replace(/[:/]\*$/, "");
  const fits = resources.map((resource) => ({ resource, fit: cloudFit(path, resource) })).filter(({ fit }) => fit > 0);
  const best = fits.reduce((most, { fit }) => Math.max(most, fit), 0);
  return fits.filter(({ fit }) => fit === best).map(({ resource }) => resource);
}

function cloudFit(path, resource) {
  const name = resource.cloudNames?.find((each) => path.endsWith("/" + each) || path.endsWith(":" + each));
  if (!name || contradicts(path, resource.scope ?? [])) return 0;
  const head = path.slice(0, -name.length).replace(/^gs:/, "storage:");
  const [provider, ...words] = resource.name.split("/")[0].split("_");
  const described = words.filter((word) => head.includes(word)).length;
  if (path.startsWith("arn:")) {
    // iam:role is no aws_iam_policy.
    const typeWord = head.split(":")[5]?.split("/")[0];
    if (provider !== "aws" || !described || (typeWord && !words.some((word) => typeWord.includes(word)))) return 0;
  }
  return 100 + 11 * described - words.length;
}

function contradicts(path, scope) {
  const known = Object.fromEntries(scope.map((part) => part.toLowerCase().split(" ")));
  const after = (word) => path.match(`(?:^|/)${word}/([^/]+)`)?.[1];
  const stated = { account: after("(?:projects|subscriptions)"), region: after("regions") };
  if (path.startsWith("arn:")) {
    const [, , , region, account] = path.split(":");
    // The configuration may give an account a label in place of its number.
    Object.assign(stated, { region, account: /^\d+$/.test(known.account) && account });
  }
  return Object.entries(stated).some(([part, value]) => value && known[part] && known[part] !== value);
}
